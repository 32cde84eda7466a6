package dev.gatun.sql;

import dev.gatun.expression.Comparison;
import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.BracketedContext;
import dev.gatun.sql.grammar.SqlGrammar.BranchContext;
import dev.gatun.sql.grammar.SqlGrammar.CallContext;
import dev.gatun.sql.grammar.SqlGrammar.CaseContext;
import dev.gatun.sql.grammar.SqlGrammar.CastContext;
import dev.gatun.sql.grammar.SqlGrammar.EntriesContext;
import dev.gatun.sql.grammar.SqlGrammar.ExtractContext;
import dev.gatun.sql.grammar.SqlGrammar.InContext;
import dev.gatun.sql.grammar.SqlGrammar.IntervalContext;
import dev.gatun.sql.grammar.SqlGrammar.LambdaContext;
import dev.gatun.sql.grammar.SqlGrammar.ListContext;
import dev.gatun.sql.grammar.SqlGrammar.NamedContext;
import dev.gatun.sql.grammar.SqlGrammar.NestedContext;
import dev.gatun.sql.grammar.SqlGrammar.OverlayContext;
import dev.gatun.sql.grammar.SqlGrammar.ParameterContext;
import dev.gatun.sql.grammar.SqlGrammar.PlainColumnContext;
import dev.gatun.sql.grammar.SqlGrammar.PlainLiteralContext;
import dev.gatun.sql.grammar.SqlGrammar.PositionContext;
import dev.gatun.sql.grammar.SqlGrammar.PrimaryContext;
import dev.gatun.sql.grammar.SqlGrammar.StarContext;
import dev.gatun.sql.grammar.SqlGrammar.SubstringContext;
import dev.gatun.sql.grammar.SqlGrammar.TrimContext;
import dev.gatun.sql.grammar.SqlGrammar.TypedLiteralContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Binds the expressions that need no precedence: literals, names, calls, and calls with a syntax of their own. */
final class PrimaryBinder {
    private final TermBinder terms;
    private final SubqueryBinder subqueries;
    private final NestedBinder nested;
    private final CallBinder calls;
    private final ParameterNumbers parameters;

    PrimaryBinder(TermBinder terms, SubqueryBinder subqueries, ParameterNumbers parameters) {
        this.terms = terms;
        this.nested = new NestedBinder(terms);
        this.calls = new CallBinder(terms);
        this.subqueries = subqueries;
        this.parameters = parameters;
    }

    Term bind(PrimaryContext primary) {
        Position position = Tokens.position(primary);
        return switch (primary) {
            case PlainLiteralContext _, ParameterContext _ -> literal(primary.getStart());
            case StarContext star -> terms.star(null, star.starChanges(), position);
            case PlainColumnContext column -> new Term.Name(null, Tokens.name(column.name()), position);
            case ListContext list -> nested.list(list, position);
            case EntriesContext entries -> nested.entries(entries, position);
            case NamedContext named ->
                throw Errors.unsupported(Tokens.position(named.NAMED_ARGUMENT().getSymbol()), "a named argument");
            case BracketedContext bracketed -> {
                List<Term> values = terms.bind(bracketed.expressions());
                yield values.size() == 1 ? values.getFirst() : Terms.row(values, position);
            }
            case LambdaContext lambda -> nested.lambda(lambda.names(), terms.bind(lambda.expression()));
            case NestedContext query -> subqueries.bind(query);
            case CaseContext choice -> choice(choice, position);
            case CastContext cast ->
                TypeBinder.cast(terms.bind(cast.expression()), cast.type(), cast.TRY_CAST() != null, position);
            case TypedLiteralContext typed ->
                new Term.Cast(literal(typed.getStop()), TypeBinder.bind(typed.literalType()), false, position);
            case IntervalContext interval -> interval(interval, position);
            case ExtractContext extract -> {
                Token part = extract.name() != null
                        ? extract.name().getStart()
                        : extract.STRING().getSymbol();
                Term partName = new Term.Constant(Value.of(Tokens.lowerCase(part)), Tokens.position(part));
                yield new Term.Call("date_part", List.of(partName, terms.bind(extract.expression())), position);
            }
            case PositionContext search -> search(search, position);
            case SubstringContext substring -> substring(substring, position);
            case TrimContext trim -> trim(trim, position);
            case OverlayContext overlay -> {
                List<Term> arguments = terms.bind(overlay.expressions());
                overlay.expression().forEach(argument -> arguments.add(terms.bind(argument)));
                yield new Term.Call("overlay", arguments, position);
            }
            case CallContext call -> calls.bind(call.getStart(), null, call.invocation());
            default -> throw new IllegalArgumentException(primary.getClass().getName());
        };
    }

    private Term literal(Token token) {
        Position position = Tokens.position(token);
        return switch (token.getType()) {
            case SqlGrammar.NUMBER -> new Term.Numeral(token.getText().replace("_", ""), position);
            case SqlGrammar.STRING -> new Term.Constant(Value.of(Tokens.text(token)), position);
            case SqlGrammar.TRUE -> new Term.Constant(Value.TRUE, position);
            case SqlGrammar.FALSE -> new Term.Constant(Value.FALSE, position);
            case SqlGrammar.NULL -> new Term.Constant(new Value.Null(PrimitiveType.NULL), position);
            default -> parameters.get(token);
        };
    }

    private Term choice(CaseContext choice, Position position) {
        Term operand = choice.operand == null ? null : terms.bind(choice.operand);
        List<Term> conditions = new ArrayList<>();
        List<Term> results = new ArrayList<>();
        for (BranchContext branch : choice.branch()) {
            Term when = terms.bind(branch.expression(0));
            conditions.add(operand == null ? when : new Term.Compare(Comparison.EQUAL, operand, when, when.position()));
            results.add(terms.bind(branch.expression(1)));
        }
        Term otherwise = choice.otherwise == null ? null : terms.bind(choice.otherwise);
        return new Term.Case(conditions, results, otherwise, position);
    }

    private Term interval(IntervalContext interval, Position position) {
        Term amount = interval.expression() != null
                ? terms.bind(interval.expression())
                : literal((Token) interval.getChild(1).getPayload());
        return interval.UNIT() == null
                ? new Term.Cast(amount, PrimitiveType.INTERVAL, false, position)
                : new Term.Interval(amount, Tokens.lowerCase(interval.getStop()), position);
    }

    private Term search(PositionContext search, Position position) {
        if (search.predicate() instanceof InContext in && in.NOT() == null) {
            return new Term.Call("strpos", List.of(terms.bind(in.value()), terms.bind(in.predicate())), position);
        }
        throw SyntaxErrors.unexpected(search.getStart(), "Write POSITION(part IN text).");
    }

    private Term substring(SubstringContext substring, Position position) {
        List<Term> arguments = terms.bind(substring.expressions());
        if (substring.first != null || substring.length != null) {
            if (arguments.size() > 1) {
                throw SyntaxErrors.unexpected(substring.getStart(), "Use either commas, or FROM and FOR.");
            }
            arguments.add(substring.first == null ? new Term.Numeral("1", position) : terms.bind(substring.first));
        }
        if (substring.length != null) {
            arguments.add(terms.bind(substring.length));
        }
        return new Term.Call("substring", arguments, position);
    }

    /** In {@code TRIM(characters FROM text)} the text comes last; the functions take it first. */
    private Term trim(TrimContext trim, Position position) {
        List<Term> arguments = terms.bind(trim.tail);
        arguments.addAll(terms.bind(trim.head));
        String name = trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "trim";
        return new Term.Call(name, arguments, position);
    }
}
