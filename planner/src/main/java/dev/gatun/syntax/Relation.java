package dev.gatun.syntax;

import dev.gatun.join.JoinKind;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An unresolved source of rows. Each may be resolved many times, and so sees the catalog as it then is. */
public sealed interface Relation {
    /** A relation computed from another. Chains of these may be hundreds long, so walk them in a loop. */
    sealed interface Step extends Relation {
        Relation input();
    }

    /** A table, view or WITH query. */
    record Table(String name, @Nullable Position position) implements Relation {}

    /** @param name qualifies the columns */
    record File(FileSpec files, String name, @Nullable Position position) implements Relation {
        /** Named by the path's last part, up to its first dot. */
        public File(String path, @Nullable Position position) {
            this(FileSpec.of(path), nameOf(path), position);
        }

        public static String nameOf(String path) {
            return path.substring(path.lastIndexOf('/') + 1).split("\\.", -1)[0];
        }
    }

    record Source(TableSource table) implements Relation {}

    /** @param name in lower case, such as {@code range} */
    record TableFunction(
            String name, List<Term> arguments, @Nullable Position position) implements Relation {}

    /** The elements of a list, and if {@code numbered} their positions. */
    record Unnest(
            List<Term> arguments,
            boolean numbered,
            @Nullable Position position) implements Relation {}

    record Values(List<List<Term>> rows, @Nullable Position position) implements Relation {
        /** What a SELECT without FROM reads. */
        public static final Values ONE_EMPTY_ROW = new Values(List.of(List.of()), null);
    }

    /** A query with values for its own parameters, which therefore sees no others. */
    record Bound(Relation query, List<Value> parameters) implements Relation {}

    /** Each definition sees those before it, and the body sees them all. If {@code recursive}, each also sees itself. */
    record With(List<Definition> definitions, boolean recursive, Relation body) implements Relation {
        public record Definition(
                String name, Relation query, @Nullable Position position) {}
    }

    /** The stable merge of inputs that have the same types and are each sorted by the columns that the keys name. */
    record Merge(List<Relation> inputs, List<OrderItem> keys) implements Relation {}

    /** The names of the catalog's tables and views, in order. */
    record TableNames() implements Relation {}

    /** A row for each column of the subject, with its name and type. */
    record Describe(Relation subject) implements Relation {}

    /** A row for each column of the subject, with statistics of its values. */
    record Summarize(Relation subject) implements Relation {}

    /** One row, with the list of the values in the only column of {@code query}, in its order. */
    record Collect(Relation query, @Nullable Position position) implements Relation {}

    /** Names a relation, and renames as many of its first columns as there are {@code columns}. */
    record Alias(
            Relation input,
            String name,
            List<String> columns,
            @Nullable Position position) implements Step {}

    /** The columns of the input and then those of {@code right}, as far as {@code kind} gives them. */
    record Join(Relation input, JoinKind kind, Relation right, Match match) implements Step {
        /** Which pairs of rows match. */
        public sealed interface Match {}

        public record On(Term condition) implements Match {}

        /** Those that are equal in these columns, each of which the result then has once. */
        public record Using(List<Term.Name> columns) implements Match {
            public static final Using ALL_PAIRS = new Using(List.of());
        }

        /** Of the right rows that match so, the nearest by the one inequality. With USING, that is the last column's. */
        public record AsOf(Match match, @Nullable Position position) implements Match {}

        /** As {@link Using} the names that both sides have. */
        public record Natural(@Nullable Position position) implements Match {}
    }

    /** Matches columns by position, unless {@code byName}, and names them as the input does. */
    record SetOperation(
            Relation input,
            SetOperator operator,
            boolean byName,
            Relation right,
            @Nullable Position position) implements Step {}

    record Filter(Relation input, Term condition) implements Step {}

    /** Replaces the column called {@code name} in its place, or adds it at the end. */
    record WithColumn(Relation input, String name, Term term) implements Step {}

    /** Sorts by terms over the input's columns. */
    record Sort(Relation input, List<OrderItem> keys) implements Step {}

    /** Both terms are constant; one that is absent or null sets no bound. */
    record Limit(
            Relation input, @Nullable Term count, @Nullable Term offset) implements Step {}

    /**
     * The clauses of a SELECT that see each other's names.
     *
     * @param distinctOn if there are any, only the first row in the order is kept for each value of these
     * @param groupBy null without GROUP BY, and empty for one group of all rows. A star, as in GROUP BY ALL, stands
     *     for the items that hold no aggregate, and a row for its values
     * @param qualify a condition that applies after the windows
     * @param orderBy a star, as in ORDER BY ALL, stands for every item
     */
    record Select(
            Relation input,
            boolean distinct,
            List<Term> distinctOn,
            List<SelectItem> items,
            @Nullable Term where,
            @Nullable List<Term> groupBy,
            @Nullable Term having,
            @Nullable Term qualify,
            List<OrderItem> orderBy)
            implements Step {
        /** A projection. If an item holds an aggregate, all rows form one group. */
        public Select(Relation input, List<SelectItem> items) {
            this(input, false, List.of(), items, null, null, null, null, List.of());
        }

        public Select orderedBy(List<OrderItem> keys) {
            return new Select(input, distinct, distinctOn, items, where, groupBy, having, qualify, keys);
        }
    }
}
