package dev.gatun.syntax;

import dev.gatun.expression.Comparison;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An unresolved expression. Terms may be nested to any depth: the resolver refuses those past its limit. */
public sealed interface Term {
    @Nullable
    Position position();

    /** A column, an alias of the same SELECT, or a function such as {@code current_date} that needs no brackets. */
    record Name(
            @Nullable String qualifier,
            String name,
            @Nullable Position position) implements Term {}

    /** Every column of the input, or of one table. Only as a whole select item, grouping key or sort key. */
    record Star(
            @Nullable String qualifier,
            List<Change> changes,
            @Nullable Position position) implements Term {
        public Star(@Nullable String qualifier, @Nullable Position position) {
            this(qualifier, List.of(), position);
        }

        /** What happens to the columns of one name. */
        public sealed interface Change {
            Name column();
        }

        public record Exclude(Name column) implements Change {}

        public record Replace(Name column, Term value) implements Change {}

        public record Rename(Name column, String name) implements Change {}
    }

    /** Several sets of keys to group by. Only as a whole grouping key. {@link KeySets} makes them. */
    record GroupingSets(List<List<Term>> sets, @Nullable Position position) implements Term {}

    /** A select item by its number, from 1. Only as a whole grouping or sort key of a {@link Relation.Select}. */
    record Ordinal(int number, @Nullable Position position) implements Term {}

    /** The default of a column. Only as a whole cell of the VALUES of an INSERT. */
    record Default(@Nullable Position position) implements Term {}

    record Constant(Value value, @Nullable Position position) implements Term {}

    /** A number as SQL spells it, perhaps with a leading minus. Its digits decide its type. */
    record Numeral(String text, @Nullable Position position) implements Term {}

    /** @param number counts from 1 */
    record Parameter(int number, @Nullable Position position) implements Term {}

    /**
     * A scalar or aggregate function, or an operator under its symbol. {@code count(*)} has no arguments.
     *
     * @param name in lower case
     * @param filter the rows that an aggregate reads
     * @param order in which an aggregate reads them
     * @param withinGroup whether the order was written as WITHIN GROUP, and so gives the values to aggregate
     */
    record Call(
            String name,
            List<Term> arguments,
            boolean distinct,
            @Nullable Term filter,
            List<OrderItem> order,
            boolean withinGroup,
            @Nullable Position position)
            implements Term {
        public Call(String name, List<Term> arguments, @Nullable Position position) {
            this(name, arguments, false, null, List.of(), false, position);
        }

        /** Whether it has none of what only an aggregate takes. */
        public boolean isPlain() {
            return !distinct && filter == null && order.isEmpty();
        }

        public boolean isPlain(String function) {
            return name.equals(function) && isPlain();
        }

        public boolean isOperator() {
            return name.chars().noneMatch(Character::isLetter);
        }
    }

    /** A window function, or an aggregate over a window. */
    record Over(
            Call call,
            boolean ignoreNulls,
            WindowSpec window,
            @Nullable Position position) implements Term {}

    /** A function that is the argument of another, as in {@code list_filter(l, lambda x: x > 0)}. */
    record Lambda(
            List<String> parameters, Term body, @Nullable Position position) implements Term {}

    /** @param lenient whether a value that cannot be converted becomes null, as in TRY_CAST */
    record Cast(
            Term operand,
            Type type,
            boolean lenient,
            @Nullable Position position) implements Term {}

    /** So many of a unit, such as {@code day}. */
    record Interval(Term amount, String unit, @Nullable Position position) implements Term {}

    record Compare(
            Comparison comparison,
            Term left,
            Term right,
            @Nullable Position position) implements Term {}

    record DistinctFrom(Term left, Term right, @Nullable Position position) implements Term {}

    record Between(
            Term operand, Term low, Term high, @Nullable Position position) implements Term {}

    record In(Term operand, List<Term> items, @Nullable Position position) implements Term {}

    /** An AND directly inside another does not count as nesting. */
    record And(List<Term> terms, @Nullable Position position) implements Term {}

    /** An OR directly inside another does not count as nesting. */
    record Or(List<Term> terms, @Nullable Position position) implements Term {}

    record Not(Term operand, @Nullable Position position) implements Term {}

    record IsNull(Term operand, @Nullable Position position) implements Term {}

    /** A searched CASE, with one result for each condition. */
    record Case(
            List<Term> conditions,
            List<Term> results,
            @Nullable Term otherwise,
            @Nullable Position position) implements Term {}

    record Coalesce(List<Term> terms, @Nullable Position position) implements Term {}

    /** A term computed from the rows of a query, which sees the names that the term itself does. */
    sealed interface Subquery extends Term {
        Relation query();

        /** The query in brackets, to name a column by. */
        String text();
    }

    /** The only value of a query, or null if it has no rows. */
    record Scalar(Relation query, String text, @Nullable Position position) implements Subquery {}

    record Exists(Relation query, String text, @Nullable Position position) implements Subquery {}

    /** Whether the comparison holds between the operand and some element of the list. */
    record AnyElement(
            Comparison comparison,
            Term operand,
            Term list,
            @Nullable Position position) implements Term {}

    /** Inside a subquery, the value that a term has in the query around it. */
    record Outer(Term term, @Nullable Position position) implements Term {}

    /** Whether the comparison holds between the operands and some row, which has a column for each. IN is {@code = ANY}. */
    record Any(
            Comparison comparison,
            List<Term> operands,
            Relation query,
            String text,
            @Nullable Position position) implements Subquery {}
}
