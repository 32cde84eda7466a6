package dev.gatun.sql;

import dev.gatun.expression.Comparison;
import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.AtTimeZoneContext;
import dev.gatun.sql.grammar.SqlGrammar.BetweenContext;
import dev.gatun.sql.grammar.SqlGrammar.BinaryContext;
import dev.gatun.sql.grammar.SqlGrammar.BracketedContext;
import dev.gatun.sql.grammar.SqlGrammar.ComparisonContext;
import dev.gatun.sql.grammar.SqlGrammar.ConjunctionContext;
import dev.gatun.sql.grammar.SqlGrammar.DistinctFromContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionsContext;
import dev.gatun.sql.grammar.SqlGrammar.FieldAccessContext;
import dev.gatun.sql.grammar.SqlGrammar.InContext;
import dev.gatun.sql.grammar.SqlGrammar.LikeContext;
import dev.gatun.sql.grammar.SqlGrammar.MemberContext;
import dev.gatun.sql.grammar.SqlGrammar.NotContext;
import dev.gatun.sql.grammar.SqlGrammar.PlainPrimaryContext;
import dev.gatun.sql.grammar.SqlGrammar.PlainValueContext;
import dev.gatun.sql.grammar.SqlGrammar.PostfixCastContext;
import dev.gatun.sql.grammar.SqlGrammar.PredicateContext;
import dev.gatun.sql.grammar.SqlGrammar.QuantifiedContext;
import dev.gatun.sql.grammar.SqlGrammar.SignedContext;
import dev.gatun.sql.grammar.SqlGrammar.SubscriptContext;
import dev.gatun.sql.grammar.SqlGrammar.TestContext;
import dev.gatun.sql.grammar.SqlGrammar.ValueContext;
import dev.gatun.syntax.Limits;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns an expression's parse tree into a term. It binds operators itself, and leaves their operands' leaves to {@link PrimaryBinder}. */
final class TermBinder {
    private final PrimaryBinder primaries;
    private final SubqueryBinder subqueries;

    /** The parser reads a chain of operators in a loop, so only here does its length become depth. */
    private int openOperators;

    TermBinder(List<Token> tokens, ParameterNumbers parameters) {
        this.subqueries = new SubqueryBinder(this, tokens, parameters);
        this.primaries = new PrimaryBinder(this, subqueries, parameters);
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

    /** Reads {@code (a, b)} as {@code a, b}. */
    List<Term> bindUnbracketed(@Nullable ExpressionsContext list) {
        ExpressionsContext inside = insideBrackets(list);
        return bind(inside != null ? inside : list);
    }

    /** The values of a row such as {@code (a, b)}, or the one value of anything else. */
    private List<Term> bindRow(PredicateContext row) {
        ExpressionsContext inside = insideBrackets(row);
        return inside != null ? bind(inside) : List.of(bind(row));
    }

    private static @Nullable ExpressionsContext insideBrackets(@Nullable ParserRuleContext whole) {
        return only(whole) instanceof BracketedContext bracketed ? bracketed.expressions() : null;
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

    private Term bind(PredicateContext predicate) {
        if (predicate instanceof PlainValueContext plain) {
            return bind(plain.value());
        }
        Position position = open(predicate);
        Term term = switch (predicate) {
            case BetweenContext between ->
                negatedIf(
                        between.NOT() != null,
                        new Term.Between(
                                bind(between.predicate()), bind(between.value(0)), bind(between.value(1)), position));
            case InContext in -> negatedIf(in.NOT() != null, in(in, position));
            case QuantifiedContext quantified -> quantified(quantified, position);
            case LikeContext like -> negatedIf(like.NOT() != null, like(like, position));
            case ComparisonContext comparison -> compare(comparison, position);
            case DistinctFromContext distinct ->
                negatedIf(
                        distinct.NOT() != null,
                        new Term.DistinctFrom(bind(distinct.predicate(0)), bind(distinct.predicate(1)), position));
            case TestContext test -> test(test, position);
            case NotContext not -> new Term.Not(bind(not.predicate()), position);
            default -> throw new IllegalArgumentException(predicate.getClass().getName());
        };
        openOperators--;
        return term;
    }

    Term bind(ValueContext value) {
        if (value instanceof PlainPrimaryContext plain) {
            return primaries.bind(plain.primary());
        }
        Position position = open(value);
        Term term = switch (value) {
            case SubscriptContext subscript ->
                new Term.Call("[]", List.of(bind(subscript.value()), bind(subscript.expression())), position);
            case FieldAccessContext access -> member(bind(access.value()), access.getStop(), position);
            case PostfixCastContext cast ->
                new Term.Cast(bind(cast.value()), TypeBinder.bind(cast.type()), false, position);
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
    private static Term member(Term operand, Token member, Position position) {
        boolean isStar = member.getType() == SqlGrammar.STAR;
        if (operand instanceof Term.Name first && first.qualifier() == null) {
            return isStar
                    ? new Term.Star(first.name(), first.position())
                    : new Term.Name(first.name(), Tokens.name(member), first.position());
        }
        return isStar
                ? new Term.Call("unnest", List.of(operand), position)
                : Terms.field(operand, Tokens.name(member), position);
    }

    /** A minus belongs to its number, so that the least integer of a type has that type. */
    private static Term signed(String sign, Term operand, Position position) {
        if (sign.equals("-") && operand instanceof Term.Numeral(String text, Position _)) {
            return new Term.Numeral(text.startsWith("-") ? text.substring(1) : "-" + text, position);
        }
        return new Term.Call(sign, List.of(operand), position);
    }

    private Term in(InContext in, Position position) {
        return in.subquery() == null
                ? new Term.In(bind(in.predicate()), bind(in.expressions()), position)
                : subqueries.any(Comparison.EQUAL, bindRow(in.predicate()), in.subquery(), position);
    }

    /** A comparison holds for all rows if its opposite holds for none. */
    private Term quantified(QuantifiedContext quantified, Position position) {
        boolean all = quantified.ALL() != null;
        Comparison written = comparison(quantified.op);
        List<Term> operands = bindRow(quantified.predicate());
        return negatedIf(
                all, subqueries.any(all ? written.negated() : written, operands, quantified.subquery(), position));
    }

    private Term like(LikeContext like, Position position) {
        List<Term> arguments = new ArrayList<>(List.of(bind(like.predicate())));
        for (ValueContext value : like.value()) {
            arguments.add(bind(value));
        }
        return new Term.Call(Tokens.lowerCase(like.op), arguments, position);
    }

    private Term compare(ComparisonContext compare, Position position) {
        if (compare.predicate(0) instanceof ComparisonContext) {
            throw SyntaxErrors.unexpected(compare.op, "Comparisons do not chain: join them with AND.");
        }
        return new Term.Compare(
                comparison(compare.op), bind(compare.predicate(0)), bind(compare.predicate(1)), position);
    }

    private static Comparison comparison(Token operator) {
        return switch (operator.getText()) {
            case "=", "==" -> Comparison.EQUAL;
            case "<>", "!=" -> Comparison.NOT_EQUAL;
            case "<" -> Comparison.LESS;
            case "<=" -> Comparison.LESS_OR_EQUAL;
            case ">" -> Comparison.GREATER;
            default -> Comparison.GREATER_OR_EQUAL;
        };
    }

    private Term test(TestContext test, Position position) {
        Term operand = bind(test.predicate());
        int tested = test.op.getType();
        boolean negated = test.NOT() != null || tested == SqlGrammar.NOTNULL;
        if (tested != SqlGrammar.TRUE && tested != SqlGrammar.FALSE) {
            return negatedIf(negated, new Term.IsNull(operand, position));
        }
        Term truth = new Term.Constant(tested == SqlGrammar.TRUE ? Value.TRUE : Value.FALSE, position);
        Term condition = new Term.Cast(operand, PrimitiveType.BOOLEAN, false, position);
        return negatedIf(!negated, new Term.DistinctFrom(condition, truth, position));
    }

    private static Term negatedIf(boolean negated, Term term) {
        return negated ? new Term.Not(term, term.position()) : term;
    }
}
