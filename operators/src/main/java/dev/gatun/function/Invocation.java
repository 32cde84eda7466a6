package dev.gatun.function;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One call that is being bound, with the settings that its meaning depends on. */
public record Invocation(String name, List<Expression> arguments, Casts casts, InstantSource clock) {
    public Expression argument(int index) {
        return arguments.get(index);
    }

    public Type type(int index) {
        return argument(index).type();
    }

    /** The value of an argument on which binding depends. {@code role} names it if it is not a constant. */
    public Value constant(int index, String role) {
        if (!Constants.isConstant(argument(index))) {
            throw new GatunException(ErrorCode.UNSUPPORTED, role + " in " + name + " must be a constant");
        }
        return Constants.value(argument(index));
    }

    /** The same call over other arguments. */
    public Invocation with(Expression... others) {
        return new Invocation(name, List.of(others), casts, clock);
    }

    /** The same call with more arguments at the end. */
    public Invocation and(Expression... more) {
        return with(Stream.concat(arguments.stream(), Stream.of(more)).toArray(Expression[]::new));
    }

    public Invocation swapped() {
        return with(argument(1), argument(0));
    }

    /** The same call with every argument cast to {@code type}. */
    public Invocation converted(Type type) {
        return new Invocation(
                name, arguments.stream().map(each -> casts.cast(each, type)).toList(), casts, clock);
    }

    /** The same arguments, shown under another name. */
    public Invocation named(String other) {
        return new Invocation(other, arguments, casts, clock);
    }

    /**
     * The call for a method that sees nulls. Each argument becomes two, neither ever null: a boolean that says whether
     * it is null, and then its value, which is zero or empty if so.
     */
    public Invocation withNullFlags() {
        List<Expression> pairs = new ArrayList<>();
        for (Expression argument : arguments) {
            pairs.add(new Expression.IsNull(Repetition.again(argument, name)));
            pairs.add(new Expression.Coalesce(List.of(argument, Constants.zeroOf(argument.type()))));
        }
        return new Invocation(name, pairs, casts, clock);
    }

    public Zone zone() {
        return casts.zone();
    }

    /** Applies a method that never throws to the arguments. */
    public Expression total(Type result, Class<?> owner, String method, Object... constants) {
        return apply(Behavior.TOTAL, result, owner, method, constants);
    }

    public Expression canFail(Type result, Class<?> owner, String method, Object... constants) {
        return apply(Behavior.CAN_FAIL, result, owner, method, constants);
    }

    /** Applies a method whose first parameter is the {@link Operation} that it reports a failure through. */
    public Expression checked(Type result, Class<?> owner, String method, Object... constants) {
        Object[] all = new Object[constants.length + 1];
        all[0] = operation(result);
        System.arraycopy(constants, 0, all, 1, constants.length);
        return canFail(result, owner, method, all);
    }

    public Expression apply(Behavior behavior, Type result, Class<?> owner, String method, Object... constants) {
        return new Expression.Call(ScalarFunction.of(name, result, behavior, owner, method, constants), arguments);
    }

    public Operation operation(Type result) {
        return new Operation(name, arguments.stream().map(Expression::type).toList(), result);
    }
}
