package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar.InvocationContext;
import dev.gatun.sql.grammar.SqlGrammar.WithinGroupContext;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Binds a call by name, with all that may go with an aggregate or a window function. */
final class CallBinder {
    /** The aggregates that take WITHIN GROUP, and those that they stand for. */
    private static final Map<String, String> ORDERED_SET =
            Map.of("percentile_cont", "quantile_cont", "percentile_disc", "quantile_disc", "mode", "mode");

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
        Term.Call bound = new Term.Call(name, arguments, distinct, filter, terms.order(call.orderBy()), position);
        if (call.withinGroup() != null) {
            bound = withinGroup(bound, call.withinGroup());
        }
        boolean ignoreNulls = call.nullTreatment().stream().anyMatch(nulls -> nulls.IGNORE() != null);
        return call.over() == null
                ? bound
                : new Term.Over(bound, ignoreNulls, terms.windows().bind(call.over()), position);
    }

    /** The key becomes the first argument. A quantile counts from the top if its fraction is negative. */
    private Term.Call withinGroup(Term.Call call, WithinGroupContext within) {
        String name = ORDERED_SET.get(call.name());
        List<OrderItem> order = terms.order(within.orderBy());
        if (name == null) {
            throw SyntaxErrors.unexpected(
                    within.getStart(), "It is for percentile_cont, percentile_disc and mode. Write f(x ORDER BY y).");
        }
        if (order.size() > 1 || !call.order().isEmpty() || call.distinct()) {
            throw SyntaxErrors.unexpected(within.getStart(), "It takes one sort key, and no DISTINCT.");
        }
        List<Term> arguments = new ArrayList<>(call.arguments());
        arguments.addFirst(order.getFirst().term());
        return new Term.Call(name, arguments, false, call.filter(), order, call.position());
    }
}
