package dev.gatun.scope;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a plan as a query names them, in the plan's order. */
public final class Scope {
    /**
     * @param table the name that may qualify the column
     * @param hidden whether only a qualified name reaches it, since USING has merged it with another
     */
    public record Column(@Nullable String table, String name, Type type, boolean hidden) {
        public Column(@Nullable String table, String name, Type type) {
            this(table, name, type, false);
        }

        public Column hide() {
            return new Column(table, name, type, true);
        }

        public boolean belongsTo(@Nullable String qualifier) {
            return qualifier == null
                    ? !hidden
                    : table != null && Names.key(table).equals(Names.key(qualifier));
        }

        public void checkReadable(@Nullable Position position) {
            if (type instanceof OpaqueType) {
                throw Errors.at(
                        position,
                        ErrorCode.UNSUPPORTED,
                        "column \"" + name + "\" has the unsupported type " + type,
                        "Select the other columns by name.");
            }
        }
    }

    public static final Scope EMPTY = new Scope(List.of());

    private final List<Column> columns;

    /** Filled by the first look-up, since many scopes never have one. */
    private final Map<String, List<Integer>> byName = new HashMap<>();

    public Scope(List<Column> columns) {
        this.columns = columns;
    }

    public static Scope of(@Nullable String table, List<String> names, List<Type> types) {
        return new Scope(IntStream.range(0, names.size())
                .mapToObj(index -> new Column(table, names.get(index), types.get(index)))
                .toList());
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    public List<Type> types() {
        return columns.stream().map(Column::type).toList();
    }

    public Expression input(int index) {
        return new Expression.Input(index, columns.get(index).type());
    }

    public List<Expression> inputs() {
        return IntStream.range(0, columns.size()).mapToObj(this::input).toList();
    }

    public Scope followedBy(Scope other) {
        List<Column> both = new ArrayList<>(columns);
        both.addAll(other.columns);
        return new Scope(both);
    }

    /** The column's index, or -1. Case matters only between columns of one table that differ in nothing else. */
    public int find(Term.Name name) {
        if (byName.isEmpty()) {
            for (int index = 0; index < columns.size(); index++) {
                byName.computeIfAbsent(Names.key(columns.get(index).name()), _ -> new ArrayList<>(1))
                        .add(index);
            }
        }
        List<Integer> matches = new ArrayList<>(byName.getOrDefault(Names.key(name.name()), List.of()));
        matches.removeIf(index -> !columns.get(index).belongsTo(name.qualifier()));
        if (matches.size() <= 1) {
            return matches.isEmpty() ? -1 : matches.getFirst();
        }
        List<Column> rivals = matches.stream().map(columns::get).toList();
        matches.removeIf(index -> !columns.get(index).name().equals(name.name()));
        if (matches.size() != 1 || tables(rivals).size() > 1) {
            throw ambiguous(name, tables(rivals), matches.size() > 1);
        }
        return matches.getFirst();
    }

    private static GatunException ambiguous(Term.Name name, List<String> tables, boolean sameSpelling) {
        String advice = "";
        if (tables.size() > 1 && name.qualifier() == null) {
            advice = "Use \"%s.%s\" or \"%s.%2$s\".".formatted(tables.get(0), name.name(), tables.get(1));
        } else if (!tables.isEmpty() && sameSpelling) {
            advice = "If two tables are called \"" + tables.getFirst() + "\", give each an alias of its own.";
        }
        return Errors.at(name.position(), ErrorCode.NOT_FOUND, "column \"" + name.name() + "\" is ambiguous", advice);
    }

    /** The indexes of the columns that a star stands for. */
    public List<Integer> expand(Term.Star star) {
        List<Integer> indexes = indexesOf(star.qualifier());
        if (indexes.isEmpty()) {
            throw star.qualifier() == null
                    ? Errors.at(star.position(), ErrorCode.INVALID_ARGUMENT, "* needs a FROM clause with columns")
                    : Names.qualifierNotFound(star.qualifier(), tables(columns), star.position());
        }
        return indexes;
    }

    /** The columns of one table, or without a qualifier those that are not hidden. */
    public List<Integer> indexesOf(@Nullable String qualifier) {
        return IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).belongsTo(qualifier))
                .boxed()
                .toList();
    }

    static List<String> tables(List<Column> columns) {
        return columns.stream()
                .flatMap(column -> Stream.ofNullable(column.table()))
                .distinct()
                .toList();
    }
}
