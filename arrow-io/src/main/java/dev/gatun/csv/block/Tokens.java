package dev.gatun.csv.block;

import dev.gatun.kernel.ByteClasses;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * Where the fields and records of some text end, if it begins with a record. A quote opens only at the start of a
 * field; elsewhere it is text. Fields are numbered through the whole text, from 0.
 */
public final class Tokens implements AutoCloseable {
    /** Text and bitmaps stay in the first-level cache. */
    private static final int STRETCH = 8 << 10;
    /** So many ends are written for each 64 bytes, needed or not, to spare a branch that is hard to predict. */
    private static final int USUAL_ENDS = 12;

    private final Buffer text;
    private final long address;
    private final int length;
    private final Dialect dialect;
    private final MemoryPool pool;
    /** Ints: -1, and then the offset of the byte that ends each field. */
    private Buffer ends;
    /** Ints: 0, and then the number of fields up to the end of each record. */
    private Buffer recordEnds;

    private int fields;
    private int records;
    private int lines;
    /** All ones inside quotes. */
    private long inside;

    private int openedAt = -1;
    private int closedAt = -2;
    private int unbalancedAt = -1;

    private Tokens(Buffer text, Dialect dialect, Scratch holder) {
        this.text = text;
        this.address = text.address();
        this.length = (int) text.size();
        this.dialect = dialect;
        this.pool = holder.pool();
        this.ends = holder.hold(pool.allocate(length + 8L));
        this.recordEnds = holder.hold(pool.allocate(length / 8 + 8L));
        ends.retain();
        recordEnds.retain();
    }

    /** The text must be padded, and outlive the tokens. */
    public static Tokens of(Buffer text, Dialect dialect, MemoryPool pool) {
        try (Scratch scratch = new Scratch(pool)) {
            long bitmaps =
                    scratch.allocate(STRETCH / 64 * ByteClasses.GROUP_BYTES).address();
            Tokens tokens = new Tokens(text, dialect, scratch);
            try {
                tokens.findAll(bitmaps);
                return tokens;
            } catch (RuntimeException | Error failure) {
                tokens.close();
                throw failure;
            }
        }
    }

    public Buffer text() {
        return text;
    }

    /** How many records are complete. */
    public int records() {
        return records;
    }

    /** The number of a record's first field. */
    public int firstField(int record) {
        return Raw.getInt(recordEnds.address() + 4L * record);
    }

    public int start(int field) {
        return Raw.getInt(ends.address() + 4L * field) + 1;
    }

    /** Before the delimiter, or the line end of any kind. */
    public int end(int field) {
        int end = start(field + 1) - 1;
        return end > start(field) && Raw.getByte(address + end - 1) == '\r' ? end - 1 : end;
    }

    /** For tight loops: the ints from which {@link #start} comes, each one less than it. */
    public long bounds() {
        return ends.address();
    }

    /** Where the complete records end. */
    public int used() {
        return start(firstField(records));
    }

    /** The text after the complete records. */
    public byte[] unfinished() {
        return Raw.getBytes(address + used(), length - used());
    }

    /** The line ends in the complete records, quoted or not. */
    public int lines() {
        return lines - Lines.count(text, used(), length);
    }

    /**
     * Where the first quote is that runs over a line end and then stops in the middle of a field, or -1. It has most
     * likely lost its partner, and swallowed rows.
     */
    public int unbalancedAt() {
        return unbalancedAt;
    }

    @Override
    public void close() {
        ends.release();
        recordEnds.release();
    }

    private void findAll(long bitmaps) {
        Raw.putInt(ends.address(), -1);
        Raw.putInt(recordEnds.address(), 0);
        int kinds = dialect.delimiter() | (dialect.quote() & 0xFF) << 8 | '\n' << 16 | '\r' << 24;
        for (int start = 0; start < length; start += STRETCH) {
            int bytes = Math.min(STRETCH, length - start);
            ends = withRoom(ends, fields + 1, bytes);
            recordEnds = withRoom(recordEnds, records + 1, bytes);
            ByteClasses.find(address + start, Math.ceilDiv(bytes, 64), kinds, bitmaps);
            findEnds(start, start + bytes, bitmaps);
        }
    }

    private void findEnds(int from, int to, long bitmaps) {
        long anyQuote = dialect.quote() == Dialect.NONE ? 0 : -1;
        long fieldsAt = ends.address() + 4;
        long recordsAt = recordEnds.address() + 4;
        long group = bitmaps;
        for (int base = from; base < to; base += 64, group += ByteClasses.GROUP_BYTES) {
            long inText = to - base < 64 ? ~(-1L << to) : -1L;
            long quotes = Raw.getLong(group + 8) & inText & anyQuote;
            long breaks = Raw.getLong(group + 16) & inText;
            long returns = Raw.getLong(group + 24) & inText;
            long separators = (Raw.getLong(group) & inText) | breaks;
            long quoted = quotes == 0 ? inside : quoted(base, quotes, separators | returns);
            if (returns != 0) {
                breaks |= returns & ~(breaks >>> 1 | (byteAt(base + 64) == '\n' ? Long.MIN_VALUE : 0));
            }
            lines += Long.bitCount(breaks);
            separators = (separators | breaks) & ~quoted;
            for (long rest = breaks & ~quoted; rest != 0; rest &= rest - 1) {
                Raw.putInt(recordsAt + 4L * records++, fields + Long.bitCount(separators & (rest ^ (rest - 1))));
            }
            writeOffsets(separators, base, fieldsAt + 4L * fields);
            fields += Long.bitCount(separators);
        }
    }

    private static void writeOffsets(long bits, int base, long target) {
        long rest = bits;
        // Bounded, so that C2 drops the range check of each store.
        long at = target & (Long.MAX_VALUE >>> 1);
        for (int index = 0; index < USUAL_ENDS; index++) {
            Raw.putInt(at + 4L * index, base + Long.numberOfTrailingZeros(rest));
            rest &= rest - 1;
        }
        for (at += 4 * USUAL_ENDS; rest != 0; rest &= rest - 1, at += 4) {
            Raw.putInt(at, base + Long.numberOfTrailingZeros(rest));
        }
    }

    /** The bytes inside quotes, of the 64 from {@code base}. */
    private long quoted(int base, long quotes, long separators) {
        long quoted = runningParity(quotes) ^ inside;
        long opening = quotes & quoted;
        long closing = quotes & ~quoted;
        long fieldStarts = separators << 1 | (base == 0 || dialect.endsField(byteAt(base - 1)) ? 1 : 0);
        long mayOpen = fieldStarts | closing << 1 | (closedAt == base - 1 ? 1 : 0);
        int next = byteAt(base + 64);
        long mayClose =
                (separators | quotes) >>> 1 | (dialect.endsField(next) || next == dialect.quote() ? Long.MIN_VALUE : 0);
        if (((opening & ~mayOpen) | (closing & ~mayClose)) != 0 || dialect.escape() != dialect.quote()) {
            quoted = runningParity(withoutPlainQuotes(base, quotes)) ^ inside;
        } else {
            openedAt = last(opening & fieldStarts, base, openedAt);
            closedAt = last(closing, base, closedAt);
        }
        inside = quoted >> 63;
        return quoted;
    }

    /** Judges each quote by its neighbours, and keeps those that open or close. */
    private long withoutPlainQuotes(int base, long quotes) {
        long kept = 0;
        boolean open = inside != 0;
        for (long rest = quotes; rest != 0; rest &= rest - 1) {
            int at = base + Long.numberOfTrailingZeros(rest);
            if (open ? closes(at) : opens(at)) {
                kept |= Long.lowestOneBit(rest);
                open = !open;
            }
        }
        return kept;
    }

    private boolean opens(int at) {
        int before = at - 1;
        while (before >= 0 && dialect.isPadding(byteAt(before))) {
            before--;
        }
        boolean startsField = before < 0 || dialect.endsField(byteAt(before));
        openedAt = startsField ? at : openedAt;
        return startsField || closedAt == at - 1;
    }

    private boolean closes(int at) {
        int escapes = 0;
        while (dialect.escape() != dialect.quote() && byteAt(at - 1 - escapes) == dialect.escape()) {
            escapes++;
        }
        if (escapes % 2 == 1) {
            return false;
        }
        closedAt = at;
        int after = at + 1;
        while (dialect.isPadding(byteAt(after))) {
            after++;
        }
        boolean expected = dialect.endsField(byteAt(after)) || byteAt(at + 1) == dialect.quote();
        if (!expected && unbalancedAt < 0 && Lines.count(text, openedAt, at) > 0) {
            unbalancedAt = openedAt;
        }
        return true;
    }

    private int byteAt(int offset) {
        return offset < length ? Raw.getByte(address + offset) : -1;
    }

    private Buffer withRoom(Buffer ints, int used, int more) {
        if (4L * (used + more) <= ints.size()) {
            return ints;
        }
        Buffer larger = pool.allocate(Math.max(2 * ints.size(), 4L * (used + more)));
        Raw.copy(ints.address(), larger.address(), 4L * used);
        ints.release();
        return larger;
    }

    private static int last(long bits, int base, int otherwise) {
        return bits == 0 ? otherwise : base + 63 - Long.numberOfLeadingZeros(bits);
    }

    /** Each bit becomes the exclusive or of those up to it. */
    private static long runningParity(long bits) {
        long parity = bits;
        for (int step = 0; step < 6; step++) {
            parity ^= parity << (1 << step);
        }
        return parity;
    }
}
