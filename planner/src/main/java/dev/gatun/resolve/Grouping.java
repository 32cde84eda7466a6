package dev.gatun.resolve;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.decorrelate.Attachment;
import dev.gatun.decorrelate.Variables;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import dev.gatun.typing.DistinctAggregates;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys and aggregates of one SELECT. Its columns are the keys, and then each different aggregate. */
final class Grouping {
    record Key(Term term, Expression value, boolean unnests) {}

    private static final Set<String> INDIFFERENT_TO_REPEATS = Set.of("min", "max");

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

    Expression aggregate(String name, List<Expression> arguments, boolean distinct) {
        if (!distinct || arguments.size() != 1 || INDIFFERENT_TO_REPEATS.contains(name)) {
            return context.rules().aggregate(name, arguments, call -> column(call, null));
        }
        Expression argument = arguments.getFirst();
        Expression values = new Expression.Input(keys.size(), argument.type());
        return context.rules().aggregate(name, List.of(values), call -> column(call, argument));
    }

    private Expression column(AggregateCall call, @Nullable Expression distinct) {
        return new Expression.Input(keys.size() + slots.add(new DistinctAggregates.Slot(call, distinct)), call.type());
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
