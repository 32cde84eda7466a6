package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.Values;
import dev.gatun.column.Views;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.key.SortKeyEncoder;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.ValueRange;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The earliest row so far at which any task of a top-N has all the rows that are wanted. Only rows before it still
 * matter. Thread-safe.
 */
final class Cutoff {
    /** The conditions grow with the square of this. Rows that tie on so many keys are left to the sort. */
    private static final int MOST_TESTED_KEYS = 4;

    private final List<SortKey> keys;
    private byte @Nullable [] encodedKeys;
    private volatile List<Expression> conditions = List.of();
    private volatile ValueRange firstKeyRange = ValueRange.ALL;

    Cutoff(List<SortKey> keys) {
        this.keys = keys;
    }

    /** What a row must pass to matter, with a test of the first key alone first. Empty until there is a cutoff. */
    List<Expression> conditions() {
        return conditions;
    }

    ValueRange firstKeyRange() {
        return firstKeyRange;
    }

    /** Moves the cutoff to this row, if that is earlier. */
    synchronized void offer(SortedRun run, int row, Scratch scratch) {
        Batch last = run.lend(row, row + 1, scratch);
        byte[] encoded =
                Views.toArray(new SortKeyEncoder(keys).encode(last, scratch).address());
        if (encodedKeys != null && Arrays.compareUnsigned(encoded, encodedKeys) >= 0) {
            return;
        }
        encodedKeys = encoded;
        List<Value> values = keys.stream()
                .limit(MOST_TESTED_KEYS)
                .map(key -> Values.read(last.flat(key.column()), 0))
                .toList();
        conditions = conditionsFor(values);
        // No range holds nulls alone, so a null leaves it as it is.
        if (!(values.getFirst() instanceof Value.Null)) {
            SortKey key = keys.getFirst();
            firstKeyRange = key.descending()
                    ? new ValueRange(values.getFirst(), null, key.nullsFirst())
                    : new ValueRange(null, values.getFirst(), key.nullsFirst());
        }
    }

    /** For each key: an earlier key is before its value, or this one is not after. The last may not tie either. */
    private List<Expression> conditionsFor(List<Value> values) {
        List<Expression> all = new ArrayList<>();
        List<Expression> decided = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            List<Expression> terms = new ArrayList<>(decided);
            terms.add(before(keys.get(index), values.get(index), index < keys.size() - 1));
            all.add(index == 0 ? terms.getFirst() : new Expression.Or(terms));
            decided.add(before(keys.get(index), values.get(index), false));
        }
        return all;
    }

    private static Expression before(SortKey key, Value value, boolean orTied) {
        Expression column = new Expression.Input(key.column(), value.type());
        Expression isNull = new Expression.IsNull(column);
        if (value instanceof Value.Null) {
            if (key.nullsFirst()) {
                return orTied ? isNull : new Expression.Literal(Value.FALSE);
            }
            return orTied ? new Expression.Literal(Value.TRUE) : new Expression.Not(isNull);
        }
        Comparison comparison = key.descending()
                ? (orTied ? Comparison.GREATER_OR_EQUAL : Comparison.GREATER)
                : (orTied ? Comparison.LESS_OR_EQUAL : Comparison.LESS);
        Expression early = new Expression.Compare(comparison, column, new Expression.Literal(value));
        return key.nullsFirst() ? new Expression.Or(List.of(isNull, early)) : early;
    }
}
