package dev.gatun.resolve;

import dev.gatun.decorrelate.Attachment;
import dev.gatun.decorrelate.Variables;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import dev.gatun.typing.AggregateUse;
import dev.gatun.typing.DistinctAggregates;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys and aggregates of one SELECT. Its columns are the keys, and then each different aggregate. */
final class Grouping {
    record Key(Term term, Expression value, boolean unnests) {}

    private final Context context;
    private final Numbering<Expression> keys = new Numbering<>();
    private final List<Key> spelledKeys = new ArrayList<>();
    private final Numbering<DistinctAggregates.Slot> slots = new Numbering<>();

    Grouping(Context context, List<Key> keys) {
        this.context = context;
        for (Key key : keys) {
            this.keys.add(key.value());
            if (Variables.readsSubquery(key.value()) || key.unnests()) {
                spelledKeys.add(key);
            }
        }
    }

    /** An expression over the input as one over the groups, if it is a key or a constant; otherwise null. */
    @Nullable
    Expression perGroup(Expression perRow) {
        if (Variables.isConstantPerRun(perRow)) {
            return perRow;
        }
        int key = keys.indexOf(perRow);
        return key < 0 ? null : new Expression.Input(key, perRow.type());
    }

    /** A key with a subquery or UNNEST is known by its spelling, since either resolves to something new each time. */
    @Nullable
    Expression keySpelled(Term term) {
        for (Key key : spelledKeys) {
            if (!(term instanceof Term.Name) && TermText.same(key.term(), term)) {
                return perGroup(key.value());
            }
        }
        return null;
    }

    Expression aggregate(AggregateUse use) {
        return context.rules()
                .aggregate(
                        use,
                        slot -> new Expression.Input(
                                keys.size() + slots.add(slot), slot.call().type()));
    }

    /** Call it once every aggregate is known. */
    LogicalPlan over(LogicalPlan input) {
        Attachment attached = context.subqueries().attachTo(input);
        List<Expression> allKeys = keys.list().stream().map(attached::value).toList();
        List<DistinctAggregates.Slot> allSlots =
                slots.list().stream().map(slot -> slot.map(attached::value)).toList();
        return DistinctAggregates.plan(context.rules(), attached.plan(), allKeys, allSlots);
    }
}
