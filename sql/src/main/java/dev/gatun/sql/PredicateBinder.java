package dev.gatun.sql;

import dev.gatun.expression.Comparison;
import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.BetweenContext;
import dev.gatun.sql.grammar.SqlGrammar.BracketedContext;
import dev.gatun.sql.grammar.SqlGrammar.ComparisonContext;
import dev.gatun.sql.grammar.SqlGrammar.DistinctFromContext;
import dev.gatun.sql.grammar.SqlGrammar.InContext;
import dev.gatun.sql.grammar.SqlGrammar.LikeContext;
import dev.gatun.sql.grammar.SqlGrammar.NotContext;
import dev.gatun.sql.grammar.SqlGrammar.PredicateContext;
import dev.gatun.sql.grammar.SqlGrammar.QuantifiedContext;
import dev.gatun.sql.grammar.SqlGrammar.SubqueryContext;
import dev.gatun.sql.grammar.SqlGrammar.TestContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Binds comparisons, tests and pattern matches. */
final class PredicateBinder {
    private final TermBinder terms;
    private final SubqueryBinder subqueries;

    PredicateBinder(TermBinder terms, SubqueryBinder subqueries) {
        this.terms = terms;
        this.subqueries = subqueries;
    }

    Term bind(PredicateContext predicate, Position position) {
        return switch (predicate) {
            case BetweenContext between ->
                negatedIf(
                        between.NOT() != null,
                        new Term.Between(
                                terms.bind(between.predicate()),
                                terms.bind(between.value(0)),
                                terms.bind(between.value(1)),
                                position));
            case InContext in -> negatedIf(in.NOT() != null, in(in, position));
            case QuantifiedContext quantified -> quantified(quantified, position);
            case LikeContext like -> match(like, position);
            case ComparisonContext comparison -> compare(comparison, position);
            case DistinctFromContext distinct ->
                negatedIf(
                        distinct.NOT() != null,
                        new Term.DistinctFrom(
                                terms.bind(distinct.predicate(0)), terms.bind(distinct.predicate(1)), position));
            case TestContext test -> test(test, position);
            case NotContext not -> new Term.Not(terms.bind(not.predicate()), position);
            default -> throw new IllegalArgumentException(predicate.getClass().getName());
        };
    }

    private Term in(InContext in, Position position) {
        Term operand = terms.bind(in.predicate());
        return switch (TermBinder.only(in.value())) {
            case BracketedContext items -> among(operand, terms.bind(items.expressions()), position);
            case SubqueryContext query -> subqueries.any(Comparison.EQUAL, operand, query, position);
            case null, default -> {
                int first = in.value().getStart().getType();
                if (first == SqlGrammar.OPEN || first == SqlGrammar.QUERY_OPEN) {
                    throw SyntaxErrors.unexpected(
                            in.IN().getSymbol(), "To go on after its list, put the whole test in brackets.");
                }
                yield new Term.Call("contains", List.of(terms.bind(in.value()), operand), position);
            }
        };
    }

    private static Term among(Term operand, List<Term> items, Position position) {
        if (!items.isEmpty()) {
            return new Term.In(operand, items, position);
        }
        Term known = negatedIf(true, new Term.IsNull(operand, position));
        return new Term.Case(List.of(known), List.of(new Term.Constant(Value.FALSE, position)), null, position);
    }

    /** A comparison holds for all rows if its opposite holds for none. */
    private Term quantified(QuantifiedContext quantified, Position position) {
        boolean all = quantified.ALL() != null;
        Comparison comparison = all ? comparison(quantified.op).negated() : comparison(quantified.op);
        Term operand = terms.bind(quantified.predicate());
        return negatedIf(
                all,
                quantified.subquery() != null
                        ? subqueries.any(comparison, operand, quantified.subquery(), position)
                        : Terms.anyElement(comparison, operand, terms.bind(quantified.expression()), position));
    }

    private Term match(LikeContext like, Position position) {
        List<Term> arguments = new ArrayList<>(List.of(terms.bind(like.predicate())));
        like.value().forEach(value -> arguments.add(terms.bind(value)));
        String written = Tokens.lowerCase(like.op);
        String function = switch (written.replace("!", "")) {
            case "like", "~~" -> "like";
            case "ilike", "~~*" -> "ilike";
            case "glob", "~~~" -> "glob";
            case "similar" -> "regexp_full_match";
            default -> "regexp_matches";
        };
        if (like.ESCAPE() != null && !function.endsWith("like")) {
            throw Errors.unsupported(Tokens.position(like.ESCAPE().getSymbol()), "ESCAPE outside LIKE and ILIKE");
        }
        if (function.equals("regexp_matches") && written.endsWith("*")) {
            arguments.add(new Term.Constant(Value.of("i"), position));
        }
        return negatedIf((like.NOT() != null) != written.startsWith("!"), new Term.Call(function, arguments, position));
    }

    private Term compare(ComparisonContext compare, Position position) {
        if (compare.predicate(0) instanceof ComparisonContext) {
            throw SyntaxErrors.unexpected(compare.op, "Comparisons do not chain: join them with AND.");
        }
        return new Term.Compare(
                comparison(compare.op), terms.bind(compare.predicate(0)), terms.bind(compare.predicate(1)), position);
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
        Term operand = terms.bind(test.predicate());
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
