package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves the tables that need no other relation: VALUES, files and table functions. */
final class TableResolver {
    private static final List<String> FUNCTIONS = List.of("generate_series", "range", "read_arrow");

    private final Function<String, TableSource> files;
    private final Context context;

    TableResolver(Function<String, TableSource> files, Context context) {
        this.files = files;
        this.context = context;
    }

    Resolved values(Relation.Values values) {
        int width = values.rows().getFirst().size();
        List<List<Expression>> rows = new ArrayList<>();
        RowResolver constants = new RowResolver(context, Scope.EMPTY, "VALUES");
        for (List<Term> row : values.rows()) {
            if (row.size() != width) {
                throw Errors.at(
                        row.isEmpty() ? values.position() : row.getFirst().position(),
                        ErrorCode.INVALID_ARGUMENT,
                        "rows of VALUES differ in length: the first has " + width + " and this one " + row.size());
            }
            rows.add(row.stream().map(constants::resolve).collect(Collectors.toCollection(ArrayList::new)));
        }
        List<Field> fields = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            fields.add(new Field("col" + column, unify(rows, column, values.position())));
        }
        return Resolved.of(null, context.subqueries().rows(new Schema(fields), rows));
    }

    /** Casts one column of {@code rows} to its common type, and returns that. */
    private Type unify(List<List<Expression>> rows, int column, @Nullable Position position) {
        List<Expression> cells = rows.stream().map(row -> row.get(column)).toList();
        List<Expression> unified =
                Errors.locating(position, () -> context.rules().unify(cells));
        for (int row = 0; row < rows.size(); row++) {
            rows.get(row).set(column, unified.get(row));
        }
        return unified.getFirst().type();
    }

    /** A file's columns are qualified by its name up to the first dot. */
    Resolved file(String path, @Nullable Position position) {
        String fileName = path.substring(path.lastIndexOf('/') + 1);
        int dot = fileName.indexOf('.');
        TableSource table = Errors.locating(position, () -> files.apply(path));
        return Resolved.of(dot < 0 ? fileName : fileName.substring(0, dot), LogicalPlan.Scan.of(table));
    }

    Resolved function(Relation.TableFunction call) {
        if (!FUNCTIONS.contains(call.name())) {
            throw Names.notFound("table function", call.name(), FUNCTIONS, call.position());
        }
        RowResolver constants = new RowResolver(context, Scope.EMPTY, "the arguments of " + call.name());
        List<Expression> arguments =
                call.arguments().stream().map(constants::resolve).toList();
        if (call.name().equals("read_arrow")) {
            return file(path(call, arguments), call.position()).as(call.name());
        }
        return Resolved.of(call.name(), LogicalPlan.Scan.of(series(call, arguments)));
    }

    /** Whether an alias without column names also names the only column, as in {@code FROM range(3) AS i}. */
    static boolean aliasNamesColumn(Relation relation) {
        return relation instanceof Relation.TableFunction call && !call.name().equals("read_arrow");
    }

    private String path(Relation.TableFunction call, List<Expression> arguments) {
        if (arguments.size() == 1
                && arguments.getFirst().type() == PrimitiveType.VARCHAR
                && context.evaluate(
                                arguments.getFirst(),
                                PrimitiveType.VARCHAR,
                                call.arguments().getFirst())
                        instanceof Value.Bytes path) {
            return path.text();
        }
        throw wrongArguments(call, arguments, "one path");
    }

    private Series series(Relation.TableFunction call, List<Expression> arguments) {
        if (arguments.isEmpty() || arguments.size() > 3 || !arguments.stream().allMatch(TableResolver::isInteger)) {
            throw wrongArguments(call, arguments, "the integers (stop), (start, stop) or (start, stop, step)");
        }
        long[] startStopStep = {0, 0, 1};
        for (int index = 0; index < arguments.size(); index++) {
            OptionalLong value = context.evaluateBigint(
                    arguments.get(index), call.arguments().get(index));
            if (value.isEmpty()) {
                return new Series(call.name(), 0, 1, 0);
            }
            startStopStep[arguments.size() == 1 ? 1 : index] = value.getAsLong();
        }
        boolean inclusive = call.name().equals("generate_series");
        return Errors.locating(
                call.position(),
                () -> Series.of(call.name(), startStopStep[0], startStopStep[1], startStopStep[2], inclusive));
    }

    private static boolean isInteger(Expression argument) {
        return switch (argument.type()) {
            case PrimitiveType.NULL -> true;
            case PrimitiveType.VARCHAR -> argument instanceof Expression.Literal;
            case PrimitiveType type -> type.isInteger();
            case DecimalType decimal -> decimal.scale() == 0;
            default -> false;
        };
    }

    private static GatunException wrongArguments(
            Relation.TableFunction call, List<Expression> arguments, String expected) {
        String given =
                arguments.stream().map(argument -> argument.type().toString()).collect(Collectors.joining(", "));
        return Errors.at(
                call.position(), ErrorCode.TYPE_MISMATCH, call.name() + " takes " + expected + ", not (" + given + ")");
    }
}
