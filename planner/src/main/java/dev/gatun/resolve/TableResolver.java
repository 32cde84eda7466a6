package dev.gatun.resolve;

import dev.gatun.catalog.CalendarSeries;
import dev.gatun.catalog.Series;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.scalar.Zone;
import dev.gatun.scan.TableSource;
import dev.gatun.scope.Names;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves the tables that need no other relation: VALUES, files and table functions. */
final class TableResolver {
    private static final List<String> FUNCTIONS = List.of("generate_series", "range");

    /** Their calls arrive as files. They are here to be suggested. */
    private static final List<String> READERS = List.of("read_arrow", "read_csv", "read_json", "read_parquet");

    private final Function<FileSpec, TableSource> files;
    private final Context context;

    TableResolver(Function<FileSpec, TableSource> files, Context context) {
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

    Resolved file(Relation.File file) {
        RowResolver constants = new RowResolver(context, Scope.EMPTY, "the arguments of " + file.name());
        for (Object location : file.files().locations()) {
            Type type = location instanceof Term term ? constants.resolve(term).type() : PrimitiveType.VARCHAR;
            if (type != PrimitiveType.VARCHAR) {
                throw Errors.at(
                        file.position(),
                        ErrorCode.TYPE_MISMATCH,
                        file.name() + " takes a path or a list of paths, not " + type);
            }
        }
        FileSpec spec =
                file.files().map(value -> value instanceof Term term ? text(constants.resolve(term), term) : value);
        return Resolved.of(file.name(), LogicalPlan.Scan.of(Errors.locating(file.position(), () -> files.apply(spec))));
    }

    private String text(Expression constant, Term term) {
        if (context.evaluate(constant, PrimitiveType.VARCHAR, term) instanceof Value.Bytes text) {
            return text.text();
        }
        throw Errors.at(term.position(), ErrorCode.INVALID_ARGUMENT, "a path or an option cannot be NULL");
    }

    Resolved function(Relation.TableFunction call) {
        if (!FUNCTIONS.contains(call.name())) {
            throw Names.notFound("table function", call.name(), Plans.concat(FUNCTIONS, READERS), call.position());
        }
        RowResolver constants = new RowResolver(context, Scope.EMPTY, "the arguments of " + call.name());
        List<Expression> arguments =
                call.arguments().stream().map(constants::resolve).toList();
        if (arguments.stream().anyMatch(argument -> argument.anyMatch(Expression.Input.class::isInstance))) {
            Term list = new Term.Call(call.name(), call.arguments(), call.position());
            Resolved elements =
                    UnnestResolver.alone(context, new Relation.Unnest(List.of(list), false, call.position()));
            return new Resolved(
                    elements.plan(),
                    Scope.of(
                            call.name(),
                            List.of(call.name()),
                            List.of(elements.scope().input(0).type())));
        }
        return Resolved.of(call.name(), LogicalPlan.Scan.of(series(call, arguments)));
    }

    /** Whether an alias without column names also names the only column, as in {@code FROM range(3) AS i}. */
    static boolean aliasNamesColumn(Relation relation) {
        return relation instanceof Relation.TableFunction || relation instanceof Relation.Unnest;
    }

    private TableSource series(Relation.TableFunction call, List<Expression> arguments) {
        boolean inclusive = call.name().equals("generate_series");
        if (arguments.size() == 3 && arguments.subList(0, 2).stream().anyMatch(TableResolver::isMoment)) {
            return moments(call, arguments, inclusive);
        }
        Field field = new Field(call.name(), PrimitiveType.BIGINT);
        if (arguments.isEmpty() || arguments.size() > 3 || !arguments.stream().allMatch(TableResolver::isInteger)) {
            throw wrongArguments(
                    call,
                    arguments,
                    "the integers (stop), (start, stop) or (start, stop, step), or two timestamps and an interval");
        }
        long[] startStopStep = {0, 0, 1};
        for (int index = 0; index < arguments.size(); index++) {
            OptionalLong value = context.evaluateBigint(
                    arguments.get(index), call.arguments().get(index));
            if (value.isEmpty()) {
                return new Series(field, 0, 1, 0);
            }
            startStopStep[arguments.size() == 1 ? 1 : index] = value.getAsLong();
        }
        return Errors.locating(
                call.position(),
                () -> Series.of(field, startStopStep[0], startStopStep[1], startStopStep[2], inclusive));
    }

    private TableSource moments(Relation.TableFunction call, List<Expression> arguments, boolean inclusive) {
        boolean instants =
                arguments.stream().anyMatch(each -> each.type() instanceof TimestampType it && it.isInstant());
        Field field = new Field(call.name(), instants ? TimestampType.TIMESTAMPTZ : TimestampType.TIMESTAMP);
        List<Value.Integral> values = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            Type type = index < 2 ? field.type() : PrimitiveType.INTERVAL;
            if (!(context.evaluate(arguments.get(index), type, call.arguments().get(index))
                    instanceof Value.Integral value)) {
                return new Series(field, 0, 1, 0);
            }
            values.add(value);
        }
        long start = values.get(0).bits().longValue();
        long stop = values.get(1).bits().longValue();
        CalendarSeries.Step step =
                CalendarSeries.Step.of(values.get(2), instants ? context.rules().zone() : Zone.of(ZoneOffset.UTC));
        return Errors.locating(call.position(), () -> CalendarSeries.of(field, start, stop, step, inclusive));
    }

    private static boolean isMoment(Expression argument) {
        return argument.type() == PrimitiveType.DATE || argument.type() instanceof TimestampType;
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
