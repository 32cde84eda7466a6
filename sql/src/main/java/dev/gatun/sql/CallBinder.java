package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar.InvocationContext;
import dev.gatun.sql.grammar.SqlGrammar.WithinGroupContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Binds a call by name, with all that may go with an aggregate or a window function. */
final class CallBinder {
    private final TermBinder terms;
    private final NestedBinder nested;

    CallBinder(TermBinder terms) {
        this.terms = terms;
        this.nested = new NestedBinder(terms);
    }

    /** @param receiver what stands before the dot in {@code x.f(y)}, which means {@code f(x, y)} */
    Term bind(Token function, @Nullable Term receiver, InvocationContext call) {
        Position position = Tokens.position(function);
        String name = Tokens.name(function).toLowerCase(Locale.ROOT);
        if (name.equals("columns")) {
            throw Errors.unsupported(position, "COLUMNS");
        }
        boolean distinct = call.DISTINCT() != null;
        boolean plain = !distinct && call.orderBy() == null && call.getStop().equals(call.close);
        Term withNames = plain && receiver == null ? nested.call(name, call.expressions(), position) : null;
        if (withNames != null) {
            return withNames;
        }
        List<Term> arguments = terms.bind(call.expressions());
        if (receiver != null) {
            arguments.addFirst(receiver);
        }
        if (distinct && arguments.isEmpty()) {
            throw SyntaxErrors.unexpected(call.DISTINCT().getSymbol(), "Expected an argument after it.");
        }
        if (name.equals("count") && !distinct && arguments.size() == 1 && Terms.isBareStar(arguments.getFirst())) {
            arguments.clear();
        }
        if (call.over() == null && !call.nullTreatment().isEmpty()) {
            throw SyntaxErrors.unexpected(call.nullTreatment(0).getStart(), "It is only for a window function.");
        }
        if (name.equals("coalesce") && plain) {
            return new Term.Coalesce(arguments, position);
        }
        Term filter = call.filter() == null ? null : terms.bind(call.filter().expression());
        WithinGroupContext within = call.withinGroup();
        if (within != null && call.orderBy() != null) {
            throw SyntaxErrors.unexpected(within.getStart(), "The call already has an ORDER BY.");
        }
        List<OrderItem> order = terms.order(within != null ? within.orderBy() : call.orderBy());
        Term.Call bound = new Term.Call(name, arguments, distinct, filter, order, within != null, position);
        boolean ignoreNulls = call.nullTreatment().stream().anyMatch(nulls -> nulls.IGNORE() != null);
        return call.over() == null
                ? bound
                : new Term.Over(bound, ignoreNulls, terms.windows().bind(call.over()), position);
    }
}
