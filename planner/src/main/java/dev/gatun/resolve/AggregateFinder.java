package dev.gatun.resolve;

import dev.gatun.scope.SelectList;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import java.util.IdentityHashMap;
import java.util.function.Predicate;

/** Tells which terms of a SELECT hold an aggregate, themselves or through an alias. */
final class AggregateFinder {
    private final Context context;
    private final SelectList names;
    private final Predicate<Term> alsoCounts;
    private final IdentityHashMap<Term, Boolean> known = new IdentityHashMap<>();

    /** @param alsoCounts terms to treat as aggregates, since they too have a value only for a group */
    AggregateFinder(Context context, SelectList names, Predicate<Term> alsoCounts) {
        this.alsoCounts = alsoCounts;
        this.context = context;
        this.names = names;
    }

    boolean isInItem(int item) {
        return names.inItem(item, this::isIn);
    }

    boolean isIn(Term term) {
        Boolean found = known.get(term);
        if (found == null) {
            context.enter(term);
            try {
                found = search(term);
            } finally {
                context.leave();
            }
            known.put(term, found);
        }
        return found;
    }

    /** Whether {@code term} itself is an aggregate or GROUPING of this SELECT, and not of an enclosing one. */
    boolean isOwnAggregate(Term term) {
        return term instanceof Term.Call call
                && (context.rules().isAggregate(call.name()) || Grouping.isIndicator(call))
                && (context.enclosing() == null || !names.isOfOuterColumns(call));
    }

    private boolean search(Term term) {
        if (alsoCounts.test(term) || isOwnAggregate(term)) {
            return true;
        }
        Term field = names.asField(term);
        if (field != null) {
            return isIn(field);
        }
        int item = names.unhiddenAlias(term);
        if (item >= 0) {
            return isInItem(item);
        }
        for (Term operand : Terms.operands(term)) {
            if (isIn(operand)) {
                return true;
            }
        }
        return false;
    }
}
