package dev.gatun.typing;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.ordered.Collecting;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.function.Constants;
import dev.gatun.function.Repetition;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One use of an aggregate while it is built from the calls that the operator computes. */
public final class AggregateBinding {
    /** How an aggregate of some name is built. */
    @FunctionalInterface
    public interface Definition {
        Expression bind(AggregateBinding call);
    }

    private final AggregateUse use;
    private final TypeRules rules;
    private final Casts casts;
    private final Function<DistinctAggregates.Slot, Expression> register;

    /** Of a DISTINCT use, the values whose combinations are read once each. Calls then read these as their columns. */
    private final List<Expression> distinct = new ArrayList<>();

    private final List<Expression> arguments;
    private final @Nullable Expression filter;
    private boolean hasComputed;

    AggregateBinding(
            AggregateUse use, TypeRules rules, Casts casts, Function<DistinctAggregates.Slot, Expression> register) {
        this.use = use;
        this.rules = rules;
        this.casts = casts;
        this.register = register;
        this.arguments = new ArrayList<>();
        for (Expression value : use.arguments()) {
            // Such as a separator, which a definition must see as the constant that it is.
            boolean isSetting = !arguments.isEmpty() && Constants.isConstant(value);
            arguments.add(isSetting ? value : column(guarded(value, use.filter())));
        }
        this.filter = use.filter() == null ? null : column(use.filter());
    }

    public String name() {
        return use.name();
    }

    public List<Expression> arguments() {
        return arguments;
    }

    /** The arguments, of which there must be from {@code least} to {@code most}. */
    public List<Expression> arguments(int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            String wanted = most == 1 ? "one argument" : (least == most ? "" : least + " to ") + most + " arguments";
            throw Overloads.mismatch(name(), arguments, "; it takes " + wanted);
        }
        return arguments;
    }

    public Expression onlyArgument() {
        return arguments(1, 1).getFirst();
    }

    /** The error for arguments of the wrong types. */
    public GatunException mismatch() {
        return Overloads.mismatch(name(), arguments, "");
    }

    /** The error for a constant that is not as it {@code must} be. */
    public GatunException invalid(String role, String must) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, "the " + role + " of " + name() + " must be " + must);
    }

    /** The value as {@code type}, if it takes no CAST to be one. */
    public Expression implicitly(Expression value, Type type) {
        boolean fits = value.type().equals(type)
                || value.type() == PrimitiveType.NULL
                || Coercion.isStringLiteral(value)
                || Coercion.isImplicit(value.type(), type);
        if (!fits) {
            throw mismatch();
        }
        return casts.cast(value, type);
    }

    public Value constant(Expression value, String role) {
        if (!Constants.isConstant(value)) {
            throw invalid(role, "a constant");
        }
        return ConstantEvaluator.evaluate(value);
    }

    public long integer(Expression value, String role) {
        if (constant(implicitly(value, PrimitiveType.BIGINT), role)
                instanceof Value.Integral(Type _, BigInteger bits)) {
            return bits.longValue();
        }
        throw invalid(role, "a number, not NULL");
    }

    boolean hasRandomFilter() {
        return filter != null && filter.isVolatile();
    }

    boolean isDescending() {
        return use.order().size() == 1 && use.order().getFirst().descending();
    }

    public TypeRules rules() {
        return rules;
    }

    public Casts casts() {
        return casts;
    }

    /** The result of a function over the rows of this use, which are ordered if that can change it. */
    public Expression compute(AggregateFunction function, Expression... inputs) {
        if (hasComputed && hasRandomFilter()) { // Each call would draw its own rows.
            throw Repetition.refusal(name());
        }
        hasComputed = true;
        List<AggregateCall.OrderKey> keys = function.dependsOnOrder()
                ? use.order().stream().map(key -> key.map(this::orderKey)).toList()
                : List.of();
        List<Expression> guarded = Stream.of(inputs).map(this::guarded).toList();
        return register.apply(
                new DistinctAggregates.Slot(new AggregateCall(function, guarded, filter, keys), List.copyOf(distinct)));
    }

    /** As {@link #compute}, for a function whose rounding or choice among ties follows an order if one is given. */
    public Expression computeInOrder(AggregateFunction function, Expression... inputs) {
        return compute(use.order().isEmpty() ? function : new Collecting.InOrder(function), inputs);
    }

    private Expression orderKey(Expression value) {
        return guarded(use.distinct() ? overArguments(value) : value);
    }

    private Expression overArguments(Expression value) {
        int argument = use.arguments().indexOf(value);
        if (argument >= 0) {
            return arguments.get(argument);
        }
        if (value instanceof Expression.Input) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, "a DISTINCT aggregate can be ordered only by its arguments");
        }
        return value.withChildren(
                value.children().stream().map(this::overArguments).toList());
    }

    private Expression column(Expression value) {
        if (!use.distinct()) {
            return value;
        }
        distinct.add(value);
        return new Expression.Input(distinct.size() - 1, value.type());
    }

    private Expression guarded(Expression value) {
        return arguments.contains(value) ? value : guarded(value, filter);
    }

    /** A row that the filter excludes must raise no error. */
    private static Expression guarded(Expression value, @Nullable Expression condition) {
        return condition == null || condition.isVolatile() || !value.canFail() || Constants.isConstant(value)
                ? value
                : new Expression.Case(List.of(condition), List.of(value), Constants.nullOf(value.type()));
    }
}
