package dev.gatun.resolve;

import dev.gatun.decorrelate.Subqueries;
import dev.gatun.decorrelate.Subquery;
import dev.gatun.decorrelate.Variables;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.scope.Names;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The query around one subquery. It resolves the subquery, and supplies the values that the subquery reads of it. */
final class Enclosing {
    private final TermResolver outer;
    private final Subqueries subqueries;
    private final Map<Expression, Expression.Input> variables = new LinkedHashMap<>();

    Enclosing(TermResolver outer) {
        this.outer = outer;
        this.subqueries = outer.context.subqueries();
    }

    /** Whether this query, or one further out, has a column or alias called {@code name}. */
    boolean has(Term.Name name) {
        Enclosing further = outer.context.enclosing();
        return outer.names.has(name) || (further != null && further.has(name));
    }

    List<Scope.Column> columns() {
        List<Scope.Column> columns = new ArrayList<>(outer.names.scope().columns());
        Enclosing further = outer.context.enclosing();
        if (further != null) {
            columns.addAll(further.columns());
        }
        return columns;
    }

    /** What stands, inside the subquery, for the value that {@code term} has outside it. */
    Expression outerValue(Term term) {
        Expression value = outer.resolve(term);
        if (value.anyMatch(Unnests::isUnplaced)) {
            throw Errors.unsupported(term.position(), "a subquery that reads an UNNEST of groups");
        }
        return Variables.isConstantPerRun(value)
                ? value
                : variables.computeIfAbsent(value, _ -> subqueries.newVariable(value.type()));
    }

    Expression resolve(Term.Subquery term) {
        Resolved query = outer.context.inside(this).resolve(term.query());
        Subquery.Form form = new Subquery.Exists();
        if (!(term instanceof Term.Exists)) {
            query = query.readable(term.position());
            form = term instanceof Term.Any any ? any(any, query.scope()) : scalar(term, query.scope());
        }
        return subqueries.add(new Subquery(query.plan(), arguments(), form));
    }

    /** The value outside that each variable so far stands for. */
    Map<Expression.Input, Expression> arguments() {
        Map<Expression.Input, Expression> arguments = new LinkedHashMap<>();
        variables.forEach((value, variable) -> arguments.put(variable, value));
        return arguments;
    }

    private static Subquery.Form scalar(Term term, Scope columns) {
        checkWidth(term, columns, 1);
        return new Subquery.Scalar(columns.input(0).type());
    }

    private Subquery.Form any(Term.Any any, Scope columns) {
        checkWidth(any, columns, any.operands().size());
        List<Expression> operands =
                any.operands().stream().map(this::outerValue).toList();
        List<Expression> tests = new ArrayList<>();
        for (Expression operand : operands) {
            Expression column = columns.input(tests.size());
            tests.add(Errors.locating(any.position(), () -> outer.rules.compare(any.comparison(), operand, column)));
        }
        return new Subquery.Any(any.comparison(), operands, tests);
    }

    private static void checkWidth(Term term, Scope columns, int expected) {
        int width = columns.columns().size();
        if (width != expected) {
            throw Errors.at(
                    term.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "the subquery must give " + Names.count(expected, "column") + " but gives " + width);
        }
    }
}
