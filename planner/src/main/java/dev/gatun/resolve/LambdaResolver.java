package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.library.nested.NestedLibrary;
import dev.gatun.function.list.PerElement;
import dev.gatun.function.list.Reduction;
import dev.gatun.scope.Names;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.typing.ListRules;
import dev.gatun.typing.TypeRules;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the body of a lambda. What the body reads of the row becomes further arguments of the call, so that the
 * rest of the planner sees those columns as it sees any others.
 */
final class LambdaResolver extends TermResolver {
    /** A fold's body is resolved twice, so the work can double with each level. */
    private static final int MOST_NESTED = 12;

    private final TermResolver outer;
    private final Term.Lambda lambda;
    private final int depth;
    /** Stand-ins for the parameters, numbered apart from every column and from those of enclosing lambdas. */
    private final List<Expression> parameters = new ArrayList<>();

    private final IdentityHashMap<Term, Boolean> reading = new IdentityHashMap<>();

    private LambdaResolver(TermResolver outer, Term.Lambda lambda, int fewest, Type... types) {
        super(outer.context, outer.names, "a lambda");
        this.outer = outer;
        this.lambda = lambda;
        this.depth = outer instanceof LambdaResolver enclosing ? enclosing.depth + 1 : 0;
        if (depth == MOST_NESTED) {
            throw Errors.at(
                    lambda.position(), ErrorCode.LIMIT_EXCEEDED, "lambdas nest at most " + MOST_NESTED + " deep");
        }
        int count = lambda.parameters().size();
        if (count < fewest || count > types.length) {
            throw Errors.at(
                    lambda.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "this lambda takes %d or %d parameters, not %d".formatted(fewest, types.length, count));
        }
        if (lambda.parameters().stream().map(Names::key).distinct().count() < count) {
            throw Errors.at(lambda.position(), ErrorCode.ALREADY_EXISTS, "the lambda has a parameter twice");
        }
        for (Type type : types) {
            parameters.add(
                    new Expression.Input(Integer.MIN_VALUE + Reduction.PARAMETERS * depth + parameters.size(), type));
        }
    }

    static Expression resolve(TermResolver outer, Term.Call call) {
        ListRules.LambdaUse use = ListRules.lambdaUse(call.name());
        List<Term> terms = call.arguments();
        if (terms.size() < 2
                || terms.size() > (use == ListRules.LambdaUse.REDUCE ? 3 : 2)
                || !call.isPlain()
                || !(terms.get(1) instanceof Term.Lambda lambda)) {
            throw Errors.at(
                    call.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    call.name() + " takes a list and a lambda",
                    "Write a lambda as in lambda x: x + 1.");
        }
        Expression given = outer.resolve(terms.getFirst());
        Expression list = Errors.locating(call.position(), () -> NestedLibrary.list(call.name(), given));
        Type element = ((ListType) list.type()).element();
        List<Expression> arguments = new ArrayList<>(List.of(list));
        if (use == ListRules.LambdaUse.REDUCE) {
            Expression initial = terms.size() == 3 ? outer.resolve(terms.getLast()) : null;
            return Errors.locating(call.position(), () -> reduce(outer, call.name(), lambda, arguments, initial));
        }
        LambdaResolver body = new LambdaResolver(outer, lambda, 1, element, PrimitiveType.BIGINT);
        Expression value =
                use == ListRules.LambdaUse.FILTER ? body.condition(lambda.body()) : body.resolve(lambda.body());
        Expression closed = body.close(value, arguments);
        return Errors.locating(
                call.position(),
                () -> use == ListRules.LambdaUse.FILTER
                        ? PerElement.filter(call.name(), closed, List.copyOf(arguments))
                        : PerElement.transform(call.name(), closed, List.copyOf(arguments)));
    }

    /** The value so far takes the type that holds both the first value and what a step makes of it. */
    private static Expression reduce(
            TermResolver outer,
            String name,
            Term.Lambda lambda,
            List<Expression> arguments,
            @Nullable Expression initial) {
        TypeRules rules = outer.rules;
        Type element = ((ListType) arguments.getFirst().type()).element();
        Type start = initial == null ? element : initial.type();
        LambdaResolver body = new LambdaResolver(outer, lambda, 2, start, element, PrimitiveType.BIGINT);
        Type type = rules.unite(List.of(start, body.resolve(lambda.body()).type()));
        if (!type.equals(start)) {
            body = new LambdaResolver(outer, lambda, 2, type, element, PrimitiveType.BIGINT);
        }
        if (initial != null) {
            arguments.add(rules.cast(initial, type));
        }
        Expression step = body.close(rules.cast(body.resolve(lambda.body()), type), arguments);
        Expression first = initial == null ? rules.cast(new Expression.Input(1, element), type) : null;
        return new Expression.ColumnCall(new Reduction(name, step, first, null), List.copyOf(arguments));
    }

    @Override
    @Nullable
    Expression whole(Term term) {
        if (!readsParameter(term)) {
            return outer.resolve(term);
        }
        if (term instanceof Term.Subquery) {
            throw Errors.unsupported(term.position(), "a subquery in a lambda");
        }
        if (term instanceof Term.Call call && rules.isAggregate(call.name())) {
            throw Errors.at(
                    term.position(), ErrorCode.INVALID_ARGUMENT, "an aggregate cannot read the parameter of a lambda");
        }
        if (!(term instanceof Term.Name name)) {
            return null;
        }
        return name.qualifier() == null
                ? parameters.get(indexOf(name.name()))
                : resolve(Terms.field(
                        new Term.Name(null, name.qualifier(), name.position()), name.name(), name.position()));
    }

    /** A parameter hides a column, but not a table's column that is named in full. A subquery might read anything. */
    private boolean readsParameter(Term term) {
        Boolean known = reading.get(term);
        if (known != null) {
            return known;
        }
        boolean reads = term instanceof Term.Subquery;
        if (term instanceof Term.Name name) {
            reads = name.qualifier() == null
                    ? indexOf(name.name()) >= 0
                    : indexOf(name.qualifier()) >= 0 && names.column(name) < 0;
        }
        context.enter(term);
        try {
            for (Term operand : Terms.operands(term)) {
                reads = reads || readsParameter(operand);
            }
        } finally {
            context.leave();
        }
        reading.put(term, reads);
        return reads;
    }

    private int indexOf(String name) {
        return lambda.parameters().stream().map(Names::key).toList().indexOf(Names.key(name));
    }

    /** The body over the parameters and then what it reads of the row, which is added to {@code arguments}. */
    private Expression close(Expression body, List<Expression> arguments) {
        Map<Expression, Expression> captured = new LinkedHashMap<>();
        Expression closed = close(body, captured);
        arguments.addAll(captured.keySet());
        return closed;
    }

    private Expression close(Expression part, Map<Expression, Expression> captured) {
        int parameter = parameters.indexOf(part);
        if (parameter >= 0) {
            return new Expression.Input(parameter, part.type());
        }
        if (Constants.isConstant(part)) {
            return part;
        }
        // Computed once for the row, unless that could raise an error that no element would, or share a random value.
        if (!part.anyMatch(parameters::contains) && !part.canFail() && !part.isVolatile()) {
            return captured.computeIfAbsent(
                    part, _ -> new Expression.Input(parameters.size() + captured.size(), part.type()));
        }
        List<Expression> children = new ArrayList<>();
        for (Expression child : part.children()) {
            children.add(close(child, captured));
        }
        return part.withChildren(children);
    }
}
