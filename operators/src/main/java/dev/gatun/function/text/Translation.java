package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.text.Ascii;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One worker's table for {@code translate}, which is kept while the two alphabets stay the same. */
public final class Translation {
    private static final int DROPPED = -1;

    private final TextBuilder from;
    private final TextBuilder to;
    private final int[] ascii = IntStream.range(0, 128).toArray();

    /** Ascending: a character above 32 bits that hold its place in {@code from}. */
    private long[] others = new long[0];

    private int[] replacements = new int[0];
    private int growth = 1;

    public Translation(Scratch lasting) {
        this.from = new TextBuilder(lasting);
        this.to = new TextBuilder(lasting);
    }

    public static void translate(
            Translation table, long text, int length, long from, int fromLength, long to, int toLength, Output out) {
        if (!table.from.holds(from, fromLength) || !table.to.holds(to, toLength)) {
            table.build(from, fromLength, to, toLength);
        }
        long start = out.reserve((long) table.growth * length);
        long written = start;
        long end = text + length;
        for (long at = text; at < end; ) {
            int character = Raw.getByte(at);
            if (character >= 0) {
                character = table.ascii[character];
                at++;
            } else {
                long next = Utf8.next(at, end);
                character = table.replacement(Utf8.decode(at, next));
                at = next;
            }
            written = character == DROPPED ? written : Utf8.encode(written, character);
        }
        Ascii.commit(start, written, out);
    }

    private int replacement(int character) {
        int found = Arrays.binarySearch(others, (long) character << 32);
        int first = found < 0 ? ~found : found;
        if (first == others.length || others[first] >>> 32 != character) {
            return character;
        }
        return (int) others[first] < replacements.length ? replacements[(int) others[first]] : DROPPED;
    }

    private void build(long newFrom, int fromLength, long newTo, int toLength) {
        int[] characters = Utf8.string(newFrom, fromLength).codePoints().toArray();
        replacements = Utf8.string(newTo, toLength).codePoints().toArray();
        others = new long[characters.length];
        Arrays.setAll(others, place -> ((long) characters[place] << 32) | place);
        Arrays.sort(others);
        Arrays.setAll(ascii, this::replacement);
        growth = Arrays.stream(replacements).allMatch(each -> each < ascii.length) ? 1 : 4;
        from.clear().append(newFrom, fromLength);
        to.clear().append(newTo, toLength);
    }
}
