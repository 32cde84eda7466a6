package dev.gatun.typing;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.Repetition;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.syntax.WindowSpec;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimeType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.window.WindowCall;
import dev.gatun.window.WindowFrame;
import dev.gatun.window.WindowFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Types the window functions that are not aggregates, and frames. Errors carry no position: the caller knows it. */
public record WindowRules(TypeRules rules) {
    private static final Map<String, WindowFunction> FUNCTIONS = functions();

    private static Map<String, WindowFunction> functions() {
        Map<String, WindowFunction> functions = new HashMap<>();
        for (WindowFunction function : WindowFunction.values()) {
            functions.put(function.name().toLowerCase(Locale.ROOT), function);
        }
        functions.put("rank_dense", WindowFunction.DENSE_RANK);
        functions.put("first", WindowFunction.FIRST_VALUE);
        functions.put("last", WindowFunction.LAST_VALUE);
        return Map.copyOf(functions);
    }

    public static Set<String> names() {
        return FUNCTIONS.keySet();
    }

    /** @param name one of {@link #names} */
    public WindowCall call(String name, List<Expression> arguments, boolean ignoreNulls, WindowFrame frame) {
        WindowFunction function = requireNonNull(FUNCTIONS.get(name));
        boolean shifts = function == WindowFunction.LAG || function == WindowFunction.LEAD;
        if (ignoreNulls && !shifts && !function.readsFrame()) {
            throw takesNoNullTreatment(name);
        }
        int least = switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> 0;
            case NTILE, LAG, LEAD, FIRST_VALUE, LAST_VALUE -> 1;
            case NTH_VALUE -> 2;
        };
        if (arguments.size() < least || arguments.size() > (shifts ? 3 : least)) {
            throw new GatunException(
                    ErrorCode.TYPE_MISMATCH,
                    "%s takes %s, not %d"
                            .formatted(
                                    name,
                                    shifts ? "1 to 3 arguments" : least + (least == 1 ? " argument" : " arguments"),
                                    arguments.size()));
        }
        List<Expression> typed = new ArrayList<>(arguments);
        int count = function == WindowFunction.NTILE ? 0 : 1;
        if (count < typed.size()) {
            typed.set(count, count(name, typed.get(count)));
        }
        if (shifts) {
            Type type = typed.getFirst().type();
            typed = List.of(
                    typed.getFirst(),
                    typed.size() > 1 ? typed.get(1) : Constants.of(PrimitiveType.BIGINT, 1),
                    typed.size() > 2 ? rules.cast(typed.get(2), type) : Constants.nullOf(type));
        }
        return new WindowCall.Builtin(function, List.copyOf(typed), ignoreNulls, frame);
    }

    public static GatunException takesNoNullTreatment(String name) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, name + " does not take IGNORE NULLS");
    }

    private Expression count(String name, Expression rows) {
        Type type = rows.type();
        if (type == PrimitiveType.NULL
                || Coercion.isStringLiteral(rows)
                || (ExactTypes.isExact(type) && ExactTypes.scale(type) == 0)) {
            return rules.cast(rows, PrimitiveType.BIGINT);
        }
        throw new GatunException(ErrorCode.TYPE_MISMATCH, name + " counts with an integer, not " + type);
    }

    /** @param offsets the values of the frame's own, the start's first */
    public WindowFrame frame(WindowSpec.Frame frame, List<Expression> offsets, List<AggregateCall.OrderKey> order) {
        check(frame.start(), frame.end());
        List<Expression> typed = new ArrayList<>();
        Expression rangeKey = null;
        if (frame.unit() != WindowFrame.Unit.RANGE || offsets.isEmpty()) {
            offsets.forEach(offset -> typed.add(rules.cast(offset, PrimitiveType.BIGINT)));
        } else {
            if (order.size() != 1) {
                throw invalid("RANGE with an offset needs exactly one ORDER BY key, not " + order.size());
            }
            AggregateCall.OrderKey key = order.getFirst().map(this::unwrapped);
            for (WindowSpec.Bound bound : List.of(frame.start(), frame.end())) {
                if (bound.offset() != null) {
                    typed.add(valueAt(bound.side(), offsets.get(typed.size()), key));
                }
            }
            typed.add(key.value());
            Type common = CommonType.toCompare(typed, false);
            typed.replaceAll(value -> rules.cast(value, common));
            rangeKey = typed.removeLast();
        }
        Iterator<Expression> values = typed.iterator();
        return new WindowFrame(
                frame.unit(), bound(frame.start(), values), bound(frame.end(), values), frame.exclusion(), rangeKey);
    }

    private static void check(WindowSpec.Bound start, WindowSpec.Bound end) {
        if (start.side() == WindowSpec.Side.FOLLOWING && start.offset() == null) {
            throw invalid("a frame cannot start at UNBOUNDED FOLLOWING");
        }
        if (end.side() == WindowSpec.Side.PRECEDING && end.offset() == null) {
            throw invalid("a frame cannot end at UNBOUNDED PRECEDING");
        }
        if (start.side().compareTo(end.side()) > 0) {
            throw invalid("the frame ends before it starts");
        }
    }

    /** Times of day wrap around at midnight, which a frame must not, so they are put on some day. */
    private Expression unwrapped(Expression key) {
        return key.type() instanceof TimeType
                ? rules.call("+", List.of(Constants.of(PrimitiveType.DATE, 0), key))
                : key;
    }

    private Expression valueAt(WindowSpec.Side side, Expression offset, AggregateCall.OrderKey key) {
        if (Constants.tryValue(offset) instanceof Value.Null) {
            throw invalid("the offset of RANGE cannot be NULL");
        }
        boolean lower = (side == WindowSpec.Side.PRECEDING) != key.descending();
        return rules.call(lower ? "-" : "+", List.of(Repetition.again(key.value(), "RANGE"), offset));
    }

    private static WindowFrame.Bound bound(WindowSpec.Bound bound, Iterator<Expression> offsets) {
        if (bound.side() == WindowSpec.Side.CURRENT_ROW) {
            return WindowFrame.Bound.CURRENT_ROW;
        }
        return bound.offset() == null
                ? WindowFrame.Bound.UNBOUNDED
                : new WindowFrame.Bound(WindowFrame.Kind.valueOf(bound.side().name()), offsets.next());
    }

    private static GatunException invalid(String cause) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, cause);
    }
}
