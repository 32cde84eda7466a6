package dev.gatun.parquet.write;

import dev.gatun.column.Bits;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * Dremel's levels at one node of the schema, as ints. The entries whose definition level is {@code definition} are
 * <em>present</em>: they stand, in order, for the selected rows of that node's column. The others stand for a null or
 * an empty list further up.
 *
 * @param definitions an address, or 0 if all entries are present
 * @param repetitions an address, or 0 outside any list
 */
record Levels(int count, int definition, long definitions, int repetition, long repetitions) {
    static Levels ofRows(int count) {
        return new Levels(count, 0, 0, 0, 0);
    }

    /** One level deeper, where only those of {@code rows} that are set in {@code validity} are present. */
    Levels optional(Selection rows, @Nullable Buffer validity, Scratch scratch) {
        if (validity == null && definitions == 0) {
            return new Levels(count, definition + 1, 0, repetition, repetitions);
        }
        long deeper = scratch.allocate(4L * count).address();
        long numbers = rows.rowsUnlessAll();
        long valid = validity == null ? 0 : validity.address();
        for (int entry = 0, next = 0; entry < count; entry++) {
            int level = definitionAt(entry);
            if (level == definition) {
                level += valid == 0 ? 1 : Bits.bit(valid, Selection.rowOrIndex(numbers, next++));
            }
            Raw.putInt(deeper + 4L * entry, level);
        }
        return new Levels(count, definition + 1, deeper, repetition, repetitions);
    }

    /** With an entry for each of the {@code elements} that the lists at {@code rows}, none of them null, have in all. */
    Levels repeated(ListColumn lists, Selection rows, int elements, Scratch scratch) {
        long most = ListColumn.offset((long) count + elements);
        long newDefinitions = scratch.allocate(4 * most).address();
        long newRepetitions = scratch.allocate(4 * most).address();
        long numbers = rows.rowsUnlessAll();
        int size = 0;
        for (int entry = 0, next = 0; entry < count; entry++) {
            int level = definitionAt(entry);
            int length = level == definition ? lists.length(Selection.rowOrIndex(numbers, next++)) : 0;
            Raw.putInt(newDefinitions + 4L * size, length == 0 ? level : level + 1);
            Raw.putInt(newRepetitions + 4L * size++, repetitionAt(entry));
            for (int element = 1; element < length; element++) {
                Raw.putInt(newDefinitions + 4L * size, level + 1);
                Raw.putInt(newRepetitions + 4L * size++, repetition + 1);
            }
        }
        return new Levels(size, definition + 1, size == elements ? 0 : newDefinitions, repetition + 1, newRepetitions);
    }

    /** How many of the entries from {@code start} up to {@code end} are present. */
    int present(int start, int end) {
        return definitions == 0 ? end - start : occurrences(definitions, start, end, definition);
    }

    /** How many rows begin among those entries. */
    int rows(int start, int end) {
        return repetitions == 0 ? end - start : occurrences(repetitions, start, end, 0);
    }

    /** The present entry that follows {@code skipped} others from {@code start}. */
    int skipPresent(int start, int skipped) {
        int entry = start;
        for (int left = skipped; definitionAt(entry) != definition || left-- > 0; ) {
            entry++;
        }
        return entry;
    }

    /** The first entry from {@code start} that begins a row, or else the count. */
    int nextRow(int start) {
        int entry = start;
        while (entry < count && repetitionAt(entry) != 0) {
            entry++;
        }
        return entry;
    }

    private int definitionAt(int entry) {
        return definitions == 0 ? definition : Raw.getInt(definitions + 4L * entry);
    }

    private int repetitionAt(int entry) {
        return repetitions == 0 ? 0 : Raw.getInt(repetitions + 4L * entry);
    }

    private static int occurrences(long levels, int start, int end, int level) {
        int found = 0;
        for (int entry = start; entry < end; entry++) {
            found += ((Raw.getInt(levels + 4L * entry) ^ level) - 1) >>> 31;
        }
        return found;
    }
}
