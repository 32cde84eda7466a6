package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * Sorts each list. Equal elements keep their order.
 *
 * @param givesPositions whether the result has the elements' positions, and not their values
 */
public record ListSort(boolean descending, boolean nullsFirst, boolean givesPositions) implements ListCall.Kernel {
    @Override
    public Column apply(Operands call) {
        OpenLists lists = call.lists(0);
        FlatColumn keys = call.keys(lists);
        Column source = givesPositions ? PerElement.positions(lists.lists(), call.scratch()) : lists.child();
        Picks picks = new Picks(call, source);
        Sorter sorter = new Sorter(keys, descending, call.scratch());
        return picks.lists(call.defined(lists.validity()), row -> {
            int start = lists.start(row);
            int end = start + lists.length(row);
            addNulls(keys, start, nullsFirst ? end : start, picks);
            sorter.sort(start, end, picks);
            addNulls(keys, start, nullsFirst ? start : end, picks);
        });
    }

    private static void addNulls(FlatColumn keys, int start, int end, Picks picks) {
        for (int element = start; keys.validity() != null && element < end; element++) {
            if (keys.isNull(element)) {
                picks.add(element);
            }
        }
    }

    /** A merge sort of pairs: a word that orders as the value does, as far as 64 bits can, and the element's number. */
    private static final class Sorter {
        private static final int PAIR = 16;
        private static final int LONGEST_INSERTED = 16;

        private final FlatColumn keys;
        private final boolean descending;
        private final boolean wordsDecide;
        private final Scratch scratch;
        private long pairs;
        private long spare;
        private long capacity;

        Sorter(FlatColumn keys, boolean descending, Scratch scratch) {
            this.keys = keys;
            this.descending = descending;
            this.wordsDecide = keys.layout().width() < Views.BYTES;
            this.scratch = scratch;
        }

        void sort(int start, int end, Picks picks) {
            if (end - start > capacity) {
                capacity = Math.max(end - start, 2 * capacity);
                pairs = scratch.allocate(PAIR * capacity).address();
                spare = scratch.allocate(PAIR * (capacity / 2)).address();
            }
            long last = pairs;
            for (int element = start; element < end; element++) {
                if (!keys.isNull(element)) {
                    put(last, descending ? ~word(element) : word(element), element);
                    last += PAIR;
                }
            }
            sort(pairs, last);
            for (long pair = pairs; pair != last; pair += PAIR) {
                picks.add(Raw.getInt(pair + 8));
            }
        }

        private long word(int element) {
            if (wordsDecide) {
                return Normal.read(keys.layout(), keys.address(), element);
            }
            long value = keys.address(element);
            if (keys.layout() == Layout.I128) {
                long high = Raw.getLong(value + 8);
                long low = Raw.getLong(value);
                return high == low >> 63 ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            }
            return Long.reverseBytes(Raw.getLong(Views.bytes(value))) ^ Long.MIN_VALUE;
        }

        private void sort(long from, long to) {
            long count = (to - from) / PAIR;
            if (count <= LONGEST_INSERTED) {
                insert(from, to);
                return;
            }
            long middle = from + count / 2 * PAIR;
            sort(from, middle);
            sort(middle, to);
            Raw.copy(from, spare, middle - from);
            long leftEnd = spare + (middle - from);
            for (long left = spare, right = middle, at = from; left != leftEnd; at += PAIR) {
                boolean takesRight = right != to && precedes(Raw.getLong(right), Raw.getInt(right + 8), left);
                long taken = takesRight ? right : left;
                put(at, Raw.getLong(taken), Raw.getInt(taken + 8));
                right += takesRight ? PAIR : 0;
                left += takesRight ? 0 : PAIR;
            }
        }

        private void insert(long from, long to) {
            for (long next = from + PAIR; next < to; next += PAIR) {
                long word = Raw.getLong(next);
                int element = Raw.getInt(next + 8);
                long at = next;
                for (; at != from && precedes(word, element, at - PAIR); at -= PAIR) {
                    put(at, Raw.getLong(at - PAIR), Raw.getInt(at - PAIR + 8));
                }
                put(at, word, element);
            }
        }

        private boolean precedes(long word, int element, long pair) {
            if (wordsDecide || word != Raw.getLong(pair)) {
                return word < Raw.getLong(pair);
            }
            long left = keys.address(element);
            long right = keys.address(Raw.getInt(pair + 8));
            int order = keys.layout() == Layout.VIEW ? Views.compare(left, right) : Normal.compareInt128(left, right);
            return descending ? order > 0 : order < 0;
        }

        private static void put(long pair, long word, int element) {
            Raw.putLong(pair, word);
            Raw.putInt(pair + 8, element);
        }
    }
}
