package dev.gatun.resolve;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.scope.Names;
import dev.gatun.scope.SelectList;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.typing.AggregateUse;
import dev.gatun.typing.ListRules;
import dev.gatun.typing.TypeRules;
import dev.gatun.typing.WindowRules;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns terms into typed expressions. A subclass says what names and aggregates mean where the terms stand. */
abstract class TermResolver {
    final Context context;
    final TypeRules rules;
    final SelectList names;

    /** By identity: a term that is used in many places is resolved once. */
    private final IdentityHashMap<Term, Expression> resolved = new IdentityHashMap<>();

    private final String place;
    private @Nullable Additions additions;
    private boolean allowsWindows;

    /** @param place where the terms stand, as in "an aggregate is not allowed in WHERE" */
    TermResolver(Context context, SelectList names, String place) {
        this.place = place;
        this.names = names;
        this.context = context;
        this.rules = context.rules();
    }

    /** What a term stands for as a whole, or null to compute it from its operands. Never null for a name. */
    abstract @Nullable Expression whole(Term term);

    final Expression resolve(Term term) {
        Expression expression = resolved.get(term);
        if (expression != null) {
            return expression;
        }
        context.enter(term);
        try {
            Term field = fieldIn(term);
            expression = field != null ? resolve(field) : whole(term);
            if (expression == null) {
                expression = fromOperands(term);
            }
        } finally {
            context.leave();
        }
        context.checkExtent(expression, term);
        resolved.put(term, expression);
        return expression;
    }

    /** Allows UNNEST and window functions, whose calls go to {@code found}. */
    final TermResolver adding(Additions found) {
        allowsWindows = true;
        return unnesting(found);
    }

    /** Allows only UNNEST. */
    final TermResolver unnesting(Additions found) {
        additions = found;
        return this;
    }

    final List<Expression> resolveAll(List<Term> terms) {
        List<Expression> values = new ArrayList<>();
        for (Term term : terms) {
            values.add(resolve(term));
        }
        return values;
    }

    final List<AggregateCall.OrderKey> order(List<OrderItem> keys) {
        return keys.stream()
                .map(key -> new AggregateCall.OrderKey(resolve(key.term()), key.descending(), key.nullsFirst()))
                .toList();
    }

    /** The parts of an aggregate's call, over the rows that it reads. */
    final AggregateUse use(Term.Call call) {
        if (call.distinct() && call.arguments().isEmpty()) {
            throw Errors.at(call.position(), ErrorCode.INVALID_ARGUMENT, "a DISTINCT aggregate needs an argument");
        }
        return new AggregateUse(
                call.name(),
                resolveAll(call.arguments()),
                call.distinct(),
                call.filter() == null ? null : condition(call.filter()),
                order(call.order()),
                call.withinGroup());
    }

    final GatunException notAllowed(String what, Term term) {
        return Errors.at(term.position(), ErrorCode.INVALID_ARGUMENT, what + " is not allowed in " + place);
    }

    /** An enclosing query's table comes before a field of an alias, whose type is not known yet. */
    private @Nullable Term fieldIn(Term term) {
        Enclosing enclosing = context.enclosing();
        Term field = names.asField(term);
        return field != null
                        && term instanceof Term.Name name
                        && enclosing != null
                        && names.unhiddenAlias(Terms.operands(field).getFirst()) >= 0
                        && enclosing.has(name)
                ? null
                : field;
    }

    final Expression condition(Term term) {
        Expression expression = resolve(term);
        return Errors.locating(term.position(), () -> rules.condition(expression));
    }

    private Expression fromOperands(Term term) {
        if (term instanceof Term.Parameter parameter) {
            return new Expression.Literal(context.parameters().get(parameter));
        }
        if (term instanceof Term.Lambda) {
            throw Errors.at(
                    term.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "a lambda can only follow the list in list_transform, list_filter or list_reduce");
        }
        if (term instanceof Term.Call call && ListRules.lambdaUse(call.name()) != null) {
            return LambdaResolver.resolve(this, call);
        }
        if (term instanceof Term.Over over) {
            if (additions == null || !allowsWindows) {
                throw notAllowed("a window function", over);
            }
            return additions.add(over, this);
        }
        if (term instanceof Term.AnyElement(Comparison comparison, Term operand, Term list, Position position)) {
            Relation elements = new Relation.Unnest(List.of(new Term.Outer(list, position)), false, position);
            return new Enclosing(this).resolve(new Term.Any(comparison, List.of(operand), elements, "", position));
        }
        if (term instanceof Term.Outer outer) {
            return requireNonNull(context.enclosing()).outerValue(outer.term());
        }
        if (term instanceof Term.Subquery subquery) {
            return new Enclosing(this).resolve(subquery);
        }
        if (term instanceof Term.Call call && Unnests.isCall(call)) {
            if (additions == null) {
                throw Errors.at(
                        call.position(), ErrorCode.INVALID_ARGUMENT, "UNNEST is not allowed here", "Move it to FROM.");
            }
            return additions.add(call, this);
        }
        List<Term> parts = Terms.operands(term);
        if (Terms.isRow(term) || (!parts.isEmpty() && Terms.isRow(parts.getFirst()))) {
            Expression ofRows = new RowTerms(this).resolve(term, parts);
            if (ofRows != null) {
                return ofRows;
            }
        }
        List<Expression> operands = new ArrayList<>();
        for (Term operand : parts) {
            operands.add(isCondition(term, operands.size()) ? condition(operand) : resolve(operand));
        }
        return Errors.locating(term.position(), () -> combine(term, operands));
    }

    private static boolean isCondition(Term parent, int operand) {
        return switch (parent) {
            case Term.And _, Term.Or _, Term.Not _ -> true;
            case Term.Case choice -> operand < choice.conditions().size();
            default -> false;
        };
    }

    private Expression call(Term.Call call, List<Expression> arguments) {
        if (!call.isPlain()) {
            checkExists(call);
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    call.name() + " is not an aggregate, so it takes no DISTINCT, FILTER or ORDER BY");
        }
        try {
            return rules.call(call.name(), arguments);
        } catch (GatunException failure) {
            checkExists(call);
            throw failure;
        }
    }

    private void checkExists(Term.Call call) {
        if (WindowRules.names().contains(call.name())) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the window function " + call.name() + " needs OVER");
        }
        if (!call.isOperator() && !rules.functionNames().contains(call.name())) {
            throw Names.notFound("function", call.name(), rules.functionNames(), null);
        }
    }

    /** @param operands in the order of {@link Terms#operands} */
    private Expression combine(Term term, List<Expression> operands) {
        return switch (term) {
            case Term.Constant constant -> new Expression.Literal(constant.value());
            case Term.Numeral numeral -> rules.number(numeral.text());
            case Term.Call call -> call(call, operands);
            case Term.Cast cast when cast.lenient() -> rules.tryCast(operands.getFirst(), cast.type());
            case Term.Cast cast -> rules.cast(operands.getFirst(), cast.type());
            case Term.Interval interval -> rules.interval(operands.getFirst(), interval.unit());
            case Term.Compare compare -> rules.compare(compare.comparison(), operands.get(0), operands.get(1));
            case Term.DistinctFrom _ -> rules.distinctFrom(operands.get(0), operands.get(1));
            case Term.Between _ -> rules.between(operands.get(0), operands.get(1), operands.get(2));
            case Term.In _ -> rules.in(operands.getFirst(), operands.subList(1, operands.size()));
            case Term.And _ -> new Expression.And(operands);
            case Term.Or _ -> new Expression.Or(operands);
            case Term.Not _ -> new Expression.Not(operands.getFirst());
            case Term.IsNull _ -> new Expression.IsNull(operands.getFirst());
            case Term.Case choice -> {
                int branches = choice.conditions().size();
                yield rules.caseWhen(
                        operands.subList(0, branches),
                        operands.subList(branches, 2 * branches),
                        choice.otherwise() == null ? null : operands.getLast());
            }
            case Term.Coalesce _ -> rules.coalesce(operands);
            case Term.Star _ -> throw new GatunException(ErrorCode.INVALID_ARGUMENT, "* cannot be used as a value");
            case Term.GroupingSets _ ->
                throw new GatunException(ErrorCode.INVALID_ARGUMENT, "grouping sets cannot be used as a value");
            case Term.Default _ ->
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "DEFAULT can only be a whole value in the VALUES of an INSERT");
            case Term.Name _,
                    Term.Ordinal _,
                    Term.Parameter _,
                    Term.Subquery _,
                    Term.Over _,
                    Term.Lambda _,
                    Term.AnyElement _,
                    Term.Outer _ -> throw new IllegalArgumentException("not computed from operands: " + term);
        };
    }
}
