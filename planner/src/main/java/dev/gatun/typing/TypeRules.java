package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Overload;
import dev.gatun.function.Parameter;
import dev.gatun.function.library.BuiltIns;
import dev.gatun.function.library.json.JsonConversion;
import dev.gatun.function.library.json.JsonLibrary;
import dev.gatun.function.library.time.IntervalFunctions;
import dev.gatun.scalar.Zone;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds typed expressions with every cast explicit, by DuckDB's rules.
 *
 * <p>A {@link Expression.Literal} of VARCHAR is a string literal, which takes whatever type is wanted, and one of an
 * integer type takes any type that it fits. Errors carry no position: the caller knows it.
 */
public final class TypeRules {
    private static final Map<String, String> OPERATOR_FUNCTIONS = Map.of(
            "->",
            "json_extract",
            "->>",
            "json_extract_string",
            "^@",
            "starts_with",
            "@>",
            "list_has_all",
            "&&",
            "list_has_any");

    private final Instant now;
    private final UserFunctions functions;
    private @Nullable Set<String> names;
    private final Casts casts;
    private final Comparisons comparisons;

    private boolean hasReadClock;

    /** {@code zone} is where instants are read as dates and times, and {@code now} is what {@code now()} gives. */
    public TypeRules(ZoneId zone, Instant now) {
        this(zone, now, UserFunctions.NONE);
    }

    public TypeRules(ZoneId zone, Instant now, UserFunctions functions) {
        this.functions = functions;
        this.now = now;
        this.casts = new Casts(zone);
        this.comparisons = new Comparisons(casts);
    }

    /** The type that a SQL name, in any case and with single spaces, stands for. */
    public static Type typeNamed(String name, List<Integer> parameters) {
        return TypeNames.resolve(name, parameters);
    }

    public Expression cast(Expression operand, Type target) {
        return convert(operand, target, false);
    }

    /** Where instants are read as dates and times. */
    public Zone zone() {
        return casts.zone();
    }

    public Expression tryCast(Expression operand, Type target) {
        return convert(operand, target, true);
    }

    private Expression convert(Expression operand, Type target, boolean orNull) {
        if (JsonLibrary.isJson(operand) && target != PrimitiveType.VARCHAR) {
            return new JsonConversion(new Invocation("from_json", List.of(), casts, this::readClock), orNull)
                    .convert(operand, target);
        }
        return settled(orNull ? casts.tryCast(operand, target) : casts.cast(operand, target));
    }

    /** Calls a function by its lower-case name, or an operator by its symbol. */
    public Expression call(String name, List<Expression> arguments) {
        if (name.equals("<@")) {
            return call("@>", arguments.reversed());
        }
        String function = OPERATOR_FUNCTIONS.get(name);
        if (function != null) {
            return call(function, arguments);
        }
        if (name.equals("if") || name.equals("nullif")) {
            return settled(conditional(name, arguments));
        }
        Expression ofLists = ListRules.call(this, name, arguments);
        if (ofLists != null) {
            return ofLists;
        }
        if (JsonRules.NAMES.contains(name)) {
            return JsonRules.fromJson(new Invocation(name, arguments, casts, this::readClock));
        }
        if (name.equals("date") && arguments.size() == 1) {
            return cast(arguments.getFirst(), PrimitiveType.DATE);
        }
        return call(functions.scalar(name), name, arguments);
    }

    Expression call(FunctionRegistry registry, String name, List<Expression> arguments) {
        Overload overload = Overloads.choose(registry, name, arguments);
        List<Expression> converted = new ArrayList<>();
        if (overload.parameters().contains(Parameter.COMMON)) {
            converted.addAll(castAll(arguments, CommonType.of(arguments)));
        } else {
            for (Expression argument : arguments) {
                converted.add(casts.cast(
                        argument, overload.parameter(converted.size()).typeFor(argument.type())));
            }
        }
        if (overload.parameters().contains(Parameter.ELEMENT)) {
            Type element = converted.getFirst().type() instanceof MapType map
                    ? map.key()
                    : ((ListType) converted.getFirst().type()).element();
            Expression wanted = converted.removeLast();
            Type common = CommonType.toCompare(List.of(new Expression.Input(0, element), wanted), true);
            converted.add(casts.toCompare(wanted, common));
        }
        return settled(overload.binder().bind(new Invocation(name, converted, casts, this::readClock)));
    }

    /** Every name that can be called, aggregates included. */
    public Set<String> functionNames() {
        if (names == null) {
            names = functions.namesWith(builtInNames());
        }
        return names;
    }

    static Set<String> builtInNames() {
        return Names.ALL;
    }

    public Expression compare(Comparison comparison, Expression left, Expression right) {
        return comparisons.compare(comparison, left, right);
    }

    public Expression distinctFrom(Expression left, Expression right) {
        return comparisons.distinctFrom(left, right);
    }

    public Expression between(Expression operand, Expression low, Expression high) {
        return comparisons.between(operand, low, high);
    }

    public Expression in(Expression operand, List<Expression> items) {
        return comparisons.in(operand, items);
    }

    /** The expression as a BOOLEAN. */
    public Expression condition(Expression expression) {
        return casts.cast(expression, PrimitiveType.BOOLEAN);
    }

    public Expression caseWhen(List<Expression> conditions, List<Expression> results, @Nullable Expression otherwise) {
        List<Expression> branches = new ArrayList<>(results);
        branches.addFirst(otherwise != null ? otherwise : Constants.nullOf(PrimitiveType.NULL));
        List<Expression> unified = unify(branches);
        return new Expression.Case(
                conditions.stream().map(this::condition).toList(),
                unified.subList(1, unified.size()),
                unified.getFirst());
    }

    public Expression coalesce(List<Expression> operands) {
        return call("coalesce", operands);
    }

    /** Casts all to the one type that they have in common. */
    public List<Expression> unify(List<Expression> expressions) {
        return castAll(expressions, CommonType.of(expressions));
    }

    /** The type of a column in which queries meet, as in a UNION. Text takes any other type in. */
    public Type unite(List<Type> types) {
        return CommonType.unite(types);
    }

    /** Whether any expression built so far holds the time at which the statement began. */
    public boolean hasReadClock() {
        return hasReadClock;
    }

    private Instant readClock() {
        hasReadClock = true;
        return now;
    }

    public boolean isAggregate(String name) {
        return Aggregates.NAMES.contains(name) || functions.isAggregate(name);
    }

    /**
     * Builds an aggregate from those that the operator computes.
     *
     * @param register gives the expression that reads one of their results
     */
    public Expression aggregate(AggregateUse use, Function<DistinctAggregates.Slot, Expression> register) {
        return functions.isAggregate(use.name())
                ? functions.aggregate(new AggregateBinding(Aggregates.plain(use), this, casts, register))
                : Aggregates.bind(use, this, casts, register);
    }

    /** The literal that digits stand for, with an optional minus, point and exponent. */
    public Expression number(String literalText) {
        return new Expression.Literal(NumberLiterals.parse(literalText));
    }

    /** {@code INTERVAL amount unit}. */
    public Expression interval(Expression amount, String unit) {
        return IntervalFunctions.ofUnit(amount, unit, casts);
    }

    private Expression conditional(String name, List<Expression> arguments) {
        int expected = name.equals("if") ? 3 : 2;
        if (arguments.size() != expected) {
            throw new GatunException(
                    ErrorCode.TYPE_MISMATCH, name + " takes " + expected + " arguments, not " + arguments.size());
        }
        return name.equals("if")
                ? caseWhen(arguments.subList(0, 1), arguments.subList(1, 2), arguments.get(2))
                : comparisons.nullIf(arguments.get(0), arguments.get(1));
    }

    private List<Expression> castAll(List<Expression> expressions, Type type) {
        return expressions.stream().map(each -> casts.cast(each, type)).toList();
    }

    /** Keeps a computed constant from passing for a literal: {@code CAST(1 AS BIGINT)} must stay a BIGINT. */
    private static Expression settled(Expression result) {
        return Coercion.isStringLiteral(result) || Coercion.isIntegerLiteral(result)
                ? new Expression.Retype(result, result.type())
                : result;
    }

    /** Loaded by the first query that calls a function. */
    private static final class Names {
        static final Set<String> ALL = Collections.unmodifiableSet(collect());

        private Names() {}

        private static Set<String> collect() {
            Set<String> names = new TreeSet<>(BuiltIns.REGISTRY.names());
            names.removeIf(name -> !Character.isLetter(name.charAt(0)));
            names.addAll(Aggregates.NAMES);
            names.addAll(ListRules.names());
            names.addAll(JsonRules.NAMES);
            names.addAll(WindowRules.names());
            names.addAll(List.of("date", "if", "nullif"));
            return names;
        }
    }
}
