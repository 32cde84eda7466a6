package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.sql.SqlParser;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Takes a table's columns through a Parquet file and back, with the types and values that Parquet would change. */
record SavedColumns(Engine engine) {
    /** The rows to write. Intervals go as text, since Parquet's own cannot be negative or finer than a millisecond. */
    Relation toFile(String name, Relation table, Schema schema) {
        DataFrame rows = numbered(table, schema.size());
        Expr[] columns = new Expr[schema.size()];
        for (int index = 0; index < columns.length; index++) {
            Field field = schema.field(index);
            Expr value = column(index);
            if (needsCast(field.type()) && !inFile(field.type()).equals(field.type())) {
                value = value.cast(inFile(field.type()));
                if (rows.filter(value.cast(field.type()).ne(column(index)))
                                .limit(1)
                                .count()
                        > 0) {
                    throw new GatunException(
                            ErrorCode.CONVERSION,
                            "cannot export column \"%s\" of \"%s\", which has an interval with a fraction of a microsecond"
                                    .formatted(field.name(), name));
                }
            }
            columns[index] = value.as(field.name());
        }
        return rows.select(columns).relation;
    }

    /** What goes before {@code FROM file} in a query that gives the table again. */
    static String selection(Schema schema) {
        return schema.types().stream().noneMatch(SavedColumns::needsCast)
                ? ""
                : schema.fields().stream()
                        .map(field -> quoted(field.name())
                                + (needsCast(field.type())
                                        ? "::" + name(field.type()) + " AS " + quoted(field.name())
                                        : ""))
                        .collect(Collectors.joining(", ", "SELECT ", " "));
    }

    /** The file's rows with the casts of a {@link #selection}, and nothing else that {@code query} may do. */
    Relation fromFile(Relation file, Relation query) {
        Relation step = query;
        while (step instanceof Relation.Step outer && !(step instanceof Relation.Select)) {
            step = outer.input();
        }
        List<SelectItem> items = step instanceof Relation.Select select ? select.items() : List.of();
        if (items.stream().noneMatch(item -> item.term() instanceof Term.Cast)) {
            return file;
        }
        DataFrame rows = numbered(file, items.size());
        List<String> names = engine.schema(file).names();
        Expr[] columns = IntStream.range(0, items.size())
                .mapToObj(index -> (items.get(index).term() instanceof Term.Cast cast
                                ? column(index).cast(cast.type())
                                : column(index))
                        .as(names.get(index)))
                .toArray(Expr[]::new);
        return rows.select(columns).relation;
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private DataFrame numbered(Relation rows, int width) {
        String[] names =
                IntStream.range(0, width).mapToObj(index -> "#" + index).toArray(String[]::new);
        return new DataFrame(engine, rows).as("saved", names);
    }

    private static Expr column(int index) {
        return Expressions.col("#" + index);
    }

    private static Type inFile(Type type) {
        return switch (type) {
            case PrimitiveType.INTERVAL -> PrimitiveType.VARCHAR;
            case ListType list -> new ListType(inFile(list.element()), list.fixedSize());
            case MapType map -> new MapType(inFile(map.key()), inFile(map.value()));
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), inFile(field.type())))
                        .toList());
            default -> type;
        };
    }

    private static boolean needsCast(Type type) {
        return changesInFile(type) && hasName(type);
    }

    private static boolean changesInFile(Type type) {
        return switch (type) {
            case TimeType time -> time.resolution() == Resolution.SECOND;
            case TimestampType timestamp -> timestamp.resolution() == Resolution.SECOND;
            case ListType list when list.isFixed() -> true;
            case NestedType nested -> nested.parts().stream().anyMatch(SavedColumns::changesInFile);
            default -> type == PrimitiveType.INTERVAL;
        };
    }

    /** The type of a bare NULL has none. */
    private static boolean hasName(Type type) {
        try {
            Type _ = SqlParser.parseType(name(type));
            return true;
        } catch (GatunException _) {
            return false;
        }
    }

    /** With every field in quotes, since its name may be a keyword. */
    private static String name(Type type) {
        return switch (type) {
            case ListType list -> name(list.element()) + "[" + (list.isFixed() ? list.fixedSize() : "") + "]";
            case MapType map -> "MAP(" + name(map.key()) + ", " + name(map.value()) + ")";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> quoted(field.name()) + " " + name(field.type()))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            default -> type.toString();
        };
    }
}
