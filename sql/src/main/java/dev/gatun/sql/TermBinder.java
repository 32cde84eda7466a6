package dev.gatun.sql;

import static java.util.Objects.requireNonNull;

import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.AtTimeZoneContext;
import dev.gatun.sql.grammar.SqlGrammar.BinaryContext;
import dev.gatun.sql.grammar.SqlGrammar.ColumnContext;
import dev.gatun.sql.grammar.SqlGrammar.ConjunctionContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionsContext;
import dev.gatun.sql.grammar.SqlGrammar.FieldAccessContext;
import dev.gatun.sql.grammar.SqlGrammar.MemberContext;
import dev.gatun.sql.grammar.SqlGrammar.OrderByContext;
import dev.gatun.sql.grammar.SqlGrammar.OrderItemContext;
import dev.gatun.sql.grammar.SqlGrammar.PlainPrimaryContext;
import dev.gatun.sql.grammar.SqlGrammar.PlainValueContext;
import dev.gatun.sql.grammar.SqlGrammar.PostfixCastContext;
import dev.gatun.sql.grammar.SqlGrammar.PredicateContext;
import dev.gatun.sql.grammar.SqlGrammar.RenamingContext;
import dev.gatun.sql.grammar.SqlGrammar.ReplacementContext;
import dev.gatun.sql.grammar.SqlGrammar.SignedContext;
import dev.gatun.sql.grammar.SqlGrammar.StarChangesContext;
import dev.gatun.sql.grammar.SqlGrammar.SubscriptContext;
import dev.gatun.sql.grammar.SqlGrammar.ValueContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Limits;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns an expression's parse tree into a term. It binds the operators of values, and keeps count of the depth. */
final class TermBinder {
    private final PrimaryBinder primaries;
    private final PredicateBinder predicates;
    private final CallBinder calls = new CallBinder(this);
    private final NestedBinder nested = new NestedBinder(this);
    private final WindowBinder windows = new WindowBinder(this);

    /** The parser reads a chain of operators in a loop, so only here does its length become depth. */
    private int openOperators;

    TermBinder(List<Token> tokens, ParameterNumbers parameters) {
        SubqueryBinder subqueries = new SubqueryBinder(this, tokens, parameters);
        this.primaries = new PrimaryBinder(this, subqueries, parameters);
        this.predicates = new PredicateBinder(this, subqueries);
    }

    WindowBinder windows() {
        return windows;
    }

    List<Term> bind(@Nullable ExpressionsContext list) {
        List<Term> terms = new ArrayList<>();
        if (list != null) {
            for (ExpressionContext expression : list.expression()) {
                terms.add(bind(expression));
            }
        }
        return terms;
    }

    /** ALL becomes a star. */
    List<OrderItem> order(@Nullable OrderByContext orderBy) {
        List<OrderItem> keys = new ArrayList<>();
        for (OrderItemContext item : orderBy == null ? List.<OrderItemContext>of() : orderBy.orderItem()) {
            Term key = item.ALL() != null ? new Term.Star(null, Tokens.position(item)) : bind(item.expression());
            keys.add(new OrderItem(key, item.DESC() != null, item.FIRST() != null));
        }
        return keys;
    }

    Term star(@Nullable String qualifier, StarChangesContext changes, Position position) {
        List<Term.Star.Change> all = new ArrayList<>();
        changes.column().forEach(column -> all.add(new Term.Star.Exclude(column(column))));
        for (ReplacementContext replacement : changes.replacement()) {
            Term.Name column =
                    new Term.Name(null, Tokens.name(replacement.name()), Tokens.position(replacement.name()));
            all.add(new Term.Star.Replace(column, bind(replacement.expression())));
        }
        for (RenamingContext renaming : changes.renaming()) {
            all.add(new Term.Star.Rename(column(renaming.column()), Tokens.name(renaming.name())));
        }
        return new Term.Star(qualifier, all, position);
    }

    private static Term.Name column(ColumnContext column) {
        String qualifier = column.name().size() > 1 ? Tokens.name(column.name(0)) : null;
        return new Term.Name(qualifier, Tokens.name(column.getStop()), Tokens.position(column));
    }

    /** The innermost node that is the whole of {@code whole}. */
    static @Nullable ParserRuleContext only(@Nullable ParserRuleContext whole) {
        ParserRuleContext node = whole;
        while (node != null && node.getChildCount() == 1) {
            node = node.getRuleContext(ParserRuleContext.class, 0);
        }
        return node;
    }

    Term bind(ExpressionContext expression) {
        List<Term> alternatives = new ArrayList<>();
        for (ConjunctionContext conjunction : expression.conjunction()) {
            List<Term> terms = new ArrayList<>();
            for (PredicateContext predicate : conjunction.predicate()) {
                terms.add(bind(predicate));
            }
            alternatives.add(terms.size() == 1 ? terms.getFirst() : new Term.And(terms, Tokens.position(conjunction)));
        }
        return alternatives.size() == 1
                ? alternatives.getFirst()
                : new Term.Or(alternatives, Tokens.position(expression));
    }

    Term bind(PredicateContext predicate) {
        if (predicate instanceof PlainValueContext plain) {
            return bind(plain.value());
        }
        Term term = predicates.bind(predicate, open(predicate));
        openOperators--;
        return term;
    }

    Term bind(ValueContext value) {
        if (value instanceof PlainPrimaryContext plain) {
            return primaries.bind(plain.primary());
        }
        Position position = open(value);
        Term term = switch (value) {
            case SubscriptContext subscript -> nested.subscript(subscript, position);
            case FieldAccessContext access -> member(bind(access.value()), access.member(), position);
            case PostfixCastContext cast -> TypeBinder.cast(bind(cast.value()), cast.type(), false, position);
            case SignedContext signed -> signed(signed.op.getText(), bind(signed.value()), position);
            case AtTimeZoneContext at ->
                new Term.Call("timezone", List.of(bind(at.value(1)), bind(at.value(0))), position);
            case BinaryContext binary ->
                new Term.Call(
                        binary.op.getType() == SqlGrammar.POWER ? "^" : binary.op.getText(),
                        List.of(bind(binary.value(0)), bind(binary.value(1))),
                        position);
            default -> throw new IllegalArgumentException(value.getClass().getName());
        };
        openOperators--;
        return term;
    }

    /** Counts one more level, and returns where its operator stands: at the first token that is its own. */
    private Position open(ParserRuleContext operation) {
        Position position = Tokens.position(
                operation.getChild(0).getPayload() instanceof Token prefix
                        ? prefix
                        : operation.getChild(1) instanceof MemberContext member
                                ? member.getStart()
                                : (Token) operation.getChild(1).getPayload());
        if (++openOperators > Limits.EXPRESSION_DEPTH) {
            throw Limits.expressionTooDeep(position);
        }
        return position;
    }

    /** Whether {@code a.b} is a table's column or a column's field, the resolver decides. */
    private Term member(Term operand, MemberContext member, Position position) {
        if (member.invocation() != null) {
            return calls.bind(member.word, operand, member.invocation());
        }
        StarChangesContext star = member.starChanges();
        if (operand instanceof Term.Name first && first.qualifier() == null) {
            return star != null
                    ? star(first.name(), star, requireNonNull(first.position()))
                    : new Term.Name(first.name(), Tokens.name(member.word), first.position());
        }
        if (star != null && star.getChildCount() > 0) {
            throw Errors.unsupported(Tokens.position(star), "changing the fields of an expression's star");
        }
        return star != null
                ? new Term.Call("unnest", List.of(operand), position)
                : Terms.field(operand, Tokens.name(member.word), position);
    }

    /** A minus belongs to its number, so that the least integer of a type has that type. */
    private static Term signed(String sign, Term operand, Position position) {
        if (sign.equals("-") && operand instanceof Term.Numeral(String text, Position _)) {
            return new Term.Numeral(text.startsWith("-") ? text.substring(1) : "-" + text, position);
        }
        return new Term.Call(sign, List.of(operand), position);
    }
}
