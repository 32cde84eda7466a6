package dev.gatun.explain;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import dev.gatun.window.WindowCall;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes expressions much as SQL would, for people to read. */
record ExpressionText(List<String> columns) {
    private static final int MOST_LISTED = 10;

    String of(AggregateCall call) {
        String order = call.order().stream()
                .map(key -> of(key.value()) + (key.descending() ? " DESC" : ""))
                .collect(Collectors.joining(", "));
        String text = call.function() == BasicAggregate.COUNT_ROWS
                ? "count(*)"
                : call.function().name().toLowerCase(Locale.ROOT) + "(" + list(call.arguments())
                        + (order.isEmpty() ? "" : " ORDER BY " + order) + ")";
        return call.filter() == null ? text : text + " FILTER (WHERE " + of(call.filter()) + ")";
    }

    String list(List<Expression> expressions) {
        return expressions.stream().map(this::of).collect(Collectors.joining(", "));
    }

    String of(Expression expression) {
        List<String> parts = new ArrayList<>();
        for (Expression child : expression.children()) {
            parts.add(of(child));
        }
        return switch (expression) {
            case Expression.Input input -> columns.get(input.column());
            case Expression.Literal literal -> of(literal.value());
            case Expression.Call call -> call(call.function().name(), call.type(), parts);
            case Expression.ColumnCall call -> call(call.function().name(), call.type(), parts);
            case Expression.Retype _ -> parts.getFirst();
            case Expression.Compare compare -> infix(compare.comparison().symbol(), parts);
            case Expression.InRange(Expression operand, long low, long high) ->
                "(%s BETWEEN %s AND %s)"
                        .formatted(parts.getFirst(), bound(operand.type(), low), bound(operand.type(), high));
            case Expression.InList in ->
                "(%s IN (%s%s))"
                        .formatted(
                                parts.getFirst(),
                                in.values().stream()
                                        .limit(MOST_LISTED)
                                        .map(ExpressionText::of)
                                        .collect(Collectors.joining(", ")),
                                in.values().size() > MOST_LISTED ? ", ..." : "");
            case Expression.And _ -> parts.size() == 1 ? parts.getFirst() : infix("AND", parts);
            case Expression.Or _ -> infix("OR", parts);
            case Expression.Not _ -> "(NOT " + parts.getFirst() + ")";
            case Expression.IsNull _ -> "(" + parts.getFirst() + " IS NULL)";
            case Expression.Case _ ->
                IntStream.range(0, parts.size() / 2)
                        .mapToObj(index -> " WHEN " + parts.get(index) + " THEN " + parts.get(parts.size() / 2 + index))
                        .collect(Collectors.joining("", "CASE", " ELSE " + parts.getLast() + " END"));
            case Expression.Tentative _ -> "tentatively " + parts.getFirst();
            case Expression.Coalesce _ -> "coalesce(" + String.join(", ", parts) + ")";
        };
    }

    private static String call(String name, Type result, List<String> arguments) {
        if (name.equals("[]") || name.equals(".")) {
            return arguments.getFirst() + "[" + arguments.getLast() + "]";
        }
        if (name.startsWith(".")) {
            return arguments.getFirst() + name;
        }
        if (name.endsWith("CAST")) {
            return name + "(" + arguments.getFirst() + " AS " + result + ")";
        }
        return arguments.size() == 2 && !Character.isLetter(name.charAt(0))
                ? infix(name, arguments)
                : name + "(" + String.join(", ", arguments) + ")";
    }

    private static String infix(String symbol, List<String> operands) {
        return "(" + String.join(" " + symbol + " ", operands) + ")";
    }

    private static String bound(Type type, long bits) {
        if (bits == Long.MIN_VALUE || bits == Long.MAX_VALUE) {
            return bits < 0 ? "-infinity" : "infinity";
        }
        boolean fits = type.lane() == Lane.LONG || bits == (int) bits;
        return of(Value.of(fits ? type : PrimitiveType.BIGINT, bits));
    }

    private static String of(Value value) {
        Expression cast =
                new TypeRules(ZoneOffset.UTC, Instant.EPOCH).cast(new Expression.Literal(value), PrimitiveType.VARCHAR);
        if (!(ConstantEvaluator.evaluate(cast) instanceof Value.Bytes text)) {
            return "NULL";
        }
        Type type = value.type();
        boolean bare = value instanceof Value.Floating
                || type instanceof DecimalType
                || type == PrimitiveType.BOOLEAN
                || (type instanceof PrimitiveType primitive && primitive.isInteger());
        return bare ? text.text() : "'" + text.text().replace("'", "''") + "'";
    }

    String of(WindowCall call) {
        return switch (call) {
            case WindowCall.Aggregate aggregate -> of(aggregate.call());
            case WindowCall.Builtin builtin ->
                builtin.function().name().toLowerCase(Locale.ROOT) + "(" + list(builtin.arguments()) + ")";
        };
    }
}
