package dev.gatun.csv;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether the spaces around a column's unquoted text are part of it. */
final class SpaceEvidence {
    private static final int MOST_COMPARED = 512;
    private static final int MANY_VALUES = 20;
    private static final int SENTENCE_BYTES = 25;

    @Nullable
    Example example;

    private final Set<String> distinct = new HashSet<>();
    private int count;
    private int padded;
    private long bytes;

    /** Takes a cell that was {@code length} long before it was trimmed. */
    void add(Cell cell, int length, long line) {
        if (count++ < MOST_COMPARED) {
            distinct.add(cell.text());
        }
        bytes += length;
        if (cell.length < length) {
            padded++;
            example = Example.first(example, line, cell);
        }
    }

    /** Whether most values have them, as after each delimiter or to line columns up. */
    boolean isLayout() {
        return padded * 10L >= count * 7L && padded > 0;
    }

    /** Free text, whose values seldom repeat, keeps its spaces. Around a label they are a slip. */
    boolean trims() {
        boolean varied = distinct.size() * 10L >= Math.min(count, MOST_COMPARED) * 8L;
        boolean free = varied && (count >= MANY_VALUES || bytes >= (long) SENTENCE_BYTES * count);
        return isLayout() || !free;
    }
}
