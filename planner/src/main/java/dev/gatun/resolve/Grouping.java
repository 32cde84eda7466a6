package dev.gatun.resolve;

import dev.gatun.decorrelate.Attachment;
import dev.gatun.decorrelate.Variables;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Numbering;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import dev.gatun.type.PrimitiveType;
import dev.gatun.typing.AggregateUse;
import dev.gatun.typing.DistinctAggregates;
import dev.gatun.typing.GroupingSets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys and aggregates of one SELECT. Its columns are the keys, the set's number if there are several sets, and then each different aggregate. */
final class Grouping {
    record Key(Term term, Expression value, boolean unnests) {}

    private final Context context;
    private final Numbering<Expression> keys = new Numbering<>();
    private final List<Key> spelledKeys = new ArrayList<>();
    private final Numbering<DistinctAggregates.Slot> slots = new Numbering<>();
    private final List<BitSet> sets = new ArrayList<>();

    /** @param sets of keys, at least one */
    Grouping(Context context, List<List<Key>> sets) {
        this.context = context;
        for (List<Key> set : sets) {
            BitSet numbers = new BitSet();
            for (Key given : set) {
                // A cast or sign that changes nothing still makes a key of its own, which other sets may lack.
                boolean apart = sets.size() > 1 && onlyRespellsColumn(given);
                Key key = apart
                        ? new Key(
                                given.term(),
                                new Expression.Retype(
                                        given.value(), given.value().type()),
                                false)
                        : given;
                int known = keys.size();
                numbers.set(keys.add(key.value()));
                if (keys.size() > known && (apart || Variables.readsSubquery(key.value()) || key.unnests())) {
                    spelledKeys.add(key);
                }
            }
            this.sets.add(numbers);
        }
    }

    private static boolean onlyRespellsColumn(Key key) {
        return key.value() instanceof Expression.Input
                && !key.unnests()
                && (key.term() instanceof Term.Cast || key.term() instanceof Term.Call);
    }

    /** Whether {@code term} is {@code GROUPING(...)}. */
    static boolean isIndicator(Term term) {
        return term instanceof Term.Call call && (call.isPlain("grouping") || call.isPlain("grouping_id"));
    }

    /** A bit for each of the keys with these numbers, or for every key if there are none. */
    Expression indicator(List<Integer> numbers, Term term) {
        List<Integer> chosen =
                numbers.isEmpty() ? IntStream.range(0, keys.size()).boxed().toList() : numbers;
        if (chosen.isEmpty() || chosen.size() >= Long.SIZE) {
            throw Errors.at(term.position(), ErrorCode.INVALID_ARGUMENT, "GROUPING takes 1 to 63 keys of GROUP BY");
        }
        Expression setNumber = new Expression.Input(keys.size(), PrimitiveType.INTEGER);
        return context.rules().cast(new GroupingSets(sets).grouping(chosen, setNumber), PrimitiveType.BIGINT);
    }

    /** The number of the key that has this value, or -1. */
    int keyNumber(Expression perRow) {
        return keys.indexOf(perRow);
    }

    /** An expression over the input as one over the groups, if it is a key or a constant; otherwise null. */
    @Nullable
    Expression perGroup(Expression perRow) {
        // Even a constant key is null in the sets that lack it.
        if (Variables.isConstantPerRun(perRow)
                && (sets.size() == 1 || !perRow.anyMatch(part -> keyNumber(part) >= 0))) {
            return perRow;
        }
        int key = keyNumber(perRow);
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
                                keys.size() + (sets.size() > 1 ? 1 : 0) + slots.add(slot),
                                slot.call().type()));
    }

    /** Call it once every aggregate is known. */
    LogicalPlan over(LogicalPlan input) {
        Attachment attached = context.subqueries().attachTo(input);
        List<Expression> allKeys = keys.list().stream().map(attached::value).toList();
        List<DistinctAggregates.Slot> allSlots =
                slots.list().stream().map(slot -> slot.map(attached::value)).toList();
        return sets.size() == 1
                ? DistinctAggregates.plan(context.rules(), attached.plan(), allKeys, allSlots)
                : new GroupingSets(sets).plan(context.rules(), attached.plan(), allKeys, allSlots);
    }
}
