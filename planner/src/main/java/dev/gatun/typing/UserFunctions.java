package dev.gatun.typing;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Parameter;
import dev.gatun.function.library.BuiltIns;
import dev.gatun.function.library.math.RandomFunctions;
import dev.gatun.function.number.Chance;
import dev.gatun.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The functions and aggregates that an engine has besides the built-in ones, by lower-case name. Immutable. */
public final class UserFunctions {
    public static final UserFunctions NONE = forNewEngine();

    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_]*");

    /** Resolved before any function is looked up. */
    private static final Set<String> SPECIAL_FORMS =
            Set.of("unnest", "grouping", "grouping_id", "row", "cast", "try_cast", "extract", "exists", "columns");

    /** @param bind is given the types in which the arguments arrive */
    public record Form<T>(List<Parameter> parameters, Function<List<Type>, T> bind) {}

    private final Chance chance;
    private final Map<String, List<Form<ColumnFunction>>> scalars;
    private final Map<String, List<Form<AggregateFunction>>> aggregates;

    private UserFunctions(
            Chance chance,
            Map<String, List<Form<ColumnFunction>>> scalars,
            Map<String, List<Form<AggregateFunction>>> aggregates) {
        this.chance = chance;
        this.scalars = scalars;
        this.aggregates = aggregates;
    }

    /** None yet, and a state for {@code random()} that no other engine shares. */
    public static UserFunctions forNewEngine() {
        return new UserFunctions(new Chance(), Map.of(), Map.of());
    }

    public UserFunctions withScalar(String name, List<Form<ColumnFunction>> overloads) {
        check(name, overloads);
        UserFunctions changed = without(name);
        changed.scalars.put(name, overloads);
        return changed;
    }

    public UserFunctions withAggregate(String name, List<Form<AggregateFunction>> overloads) {
        check(name, overloads);
        UserFunctions changed = without(name);
        changed.aggregates.put(name, overloads);
        return changed;
    }

    public UserFunctions without(String name) {
        UserFunctions changed = new UserFunctions(chance, new HashMap<>(scalars), new HashMap<>(aggregates));
        changed.scalars.remove(name);
        changed.aggregates.remove(name);
        return changed;
    }

    public boolean has(String name) {
        return scalars.containsKey(name) || isAggregate(name);
    }

    boolean isAggregate(String name) {
        return aggregates.containsKey(name);
    }

    /** These names and the built-in ones. */
    Set<String> namesWith(Set<String> builtIn) {
        if (scalars.isEmpty() && aggregates.isEmpty()) {
            return builtIn;
        }
        Set<String> names = new TreeSet<>(builtIn);
        names.addAll(scalars.keySet());
        names.addAll(aggregates.keySet());
        return names;
    }

    /** Where to look up a scalar function of this name. */
    FunctionRegistry scalar(String name) {
        List<Form<ColumnFunction>> overloads = scalars.get(name);
        if (overloads != null) {
            return registry(name, overloads, Expression.ColumnCall::new);
        }
        FunctionRegistry builtIns = new FunctionRegistry(BuiltIns.REGISTRY);
        if (RandomFunctions.NAMES.contains(name)) {
            RandomFunctions.define(builtIns, chance);
        }
        return builtIns;
    }

    /** An aggregate's overloads are chosen, and its arguments cast, as a scalar function's are. */
    Expression aggregate(AggregateBinding call) {
        FunctionRegistry overloads = registry(
                call.name(),
                requireNonNull(aggregates.get(call.name())),
                (function, arguments) -> call.computeInOrder(function, arguments.toArray(Expression[]::new)));
        return call.rules().call(overloads, call.name(), call.arguments());
    }

    private static <T> FunctionRegistry registry(
            String name, List<Form<T>> overloads, BiFunction<T, List<Expression>, Expression> apply) {
        FunctionRegistry registry = new FunctionRegistry(null);
        for (Form<T> form : overloads) {
            registry.define(name, form.parameters.toArray(Parameter[]::new)).bind(call -> {
                List<Type> types =
                        call.arguments().stream().map(Expression::type).toList();
                return apply.apply(form.bind.apply(types), call.arguments());
            });
        }
        return registry;
    }

    private static void check(String name, List<? extends Form<?>> overloads) {
        if (!NAME.matcher(name).matches()) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "a function's name must be a letter and then letters, digits or underscores, not \"" + name + "\"");
        }
        if (TypeRules.builtInNames().contains(name)
                || WindowRules.names().contains(name)
                || SPECIAL_FORMS.contains(name)) {
            throw new GatunException(ErrorCode.ALREADY_EXISTS, "\"" + name + "\" is a built-in function");
        }
        Set<List<Parameter>> seen = new HashSet<>();
        for (Form<?> form : overloads) {
            if (!seen.add(form.parameters)) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "two overloads of " + name + " take " + form.parameters);
            }
        }
    }
}
