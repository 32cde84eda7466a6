package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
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
final class Scope {
    /** @param table the name that may qualify the column */
    record Column(@Nullable String table, String name, Type type) {
        boolean belongsTo(@Nullable String qualifier) {
            return qualifier == null || (table != null && Names.key(table).equals(Names.key(qualifier)));
        }

        void checkReadable(@Nullable Position position) {
            if (type instanceof OpaqueType) {
                throw Errors.at(
                        position,
                        ErrorCode.UNSUPPORTED,
                        "column \"" + name + "\" has the unsupported type " + type,
                        "Select the other columns by name.");
            }
        }
    }

    static final Scope EMPTY = new Scope(List.of());

    private final List<Column> columns;
    private final Map<String, List<Integer>> byName = new HashMap<>();

    Scope(List<Column> columns) {
        this.columns = columns;
        for (int index = 0; index < columns.size(); index++) {
            byName.computeIfAbsent(Names.key(columns.get(index).name()), _ -> new ArrayList<>())
                    .add(index);
        }
    }

    static Scope of(@Nullable String table, List<String> names, List<Type> types) {
        return new Scope(IntStream.range(0, names.size())
                .mapToObj(index -> new Column(table, names.get(index), types.get(index)))
                .toList());
    }

    List<Column> columns() {
        return columns;
    }

    List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    List<Type> types() {
        return columns.stream().map(Column::type).toList();
    }

    Expression input(int index) {
        return new Expression.Input(index, columns.get(index).type());
    }

    List<Expression> inputs() {
        return IntStream.range(0, columns.size()).mapToObj(this::input).toList();
    }

    /** The column's index, or -1. Case matters only between columns that differ in nothing else. */
    int find(Term.Name name) {
        List<Integer> matches = new ArrayList<>(byName.getOrDefault(Names.key(name.name()), List.of()));
        matches.removeIf(index -> !columns.get(index).belongsTo(name.qualifier()));
        if (matches.size() <= 1) {
            return matches.isEmpty() ? -1 : matches.getFirst();
        }
        matches.removeIf(index -> !columns.get(index).name().equals(name.name()));
        if (matches.size() != 1) {
            throw Errors.at(name.position(), ErrorCode.NOT_FOUND, "column \"" + name.name() + "\" is ambiguous");
        }
        return matches.getFirst();
    }

    /** The indexes of the columns that a star stands for. */
    List<Integer> expand(Term.Star star) {
        checkTable(star.qualifier(), star.position());
        if (columns.isEmpty()) {
            throw Errors.at(star.position(), ErrorCode.INVALID_ARGUMENT, "* needs a FROM clause with columns");
        }
        return IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).belongsTo(star.qualifier()))
                .boxed()
                .toList();
    }

    void checkTable(@Nullable String qualifier, @Nullable Position position) {
        if (qualifier != null && columns.stream().noneMatch(column -> column.belongsTo(qualifier))) {
            List<String> tables = columns.stream()
                    .flatMap(column -> Stream.ofNullable(column.table()))
                    .distinct()
                    .toList();
            throw Names.notFound("table", qualifier, tables, position);
        }
    }
}
