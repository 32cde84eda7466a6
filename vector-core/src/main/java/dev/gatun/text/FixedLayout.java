package dev.gatun.text;

import dev.gatun.memory.Raw;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.Ticks;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut for a format of literals and the commonest numbers. A text with all its leading zeros has each field at
 * a known place, and is checked eight bytes at a time.
 */
final class FixedLayout {
    private static final String CODES = "YmdHMSgfn";
    private static final int[] WIDTHS = {4, 2, 2, 2, 2, 2, 3, 6, 9};
    private static final int FRACTION = CODES.indexOf('g');
    private static final int LONGEST = 64;
    private static final int ABSENT = -1;

    private final int length;

    /** By the order of {@link #CODES}. */
    private final int[] places;

    /** For each word, its literals with '0' for each digit; then 6 for each digit; then the bits to check. */
    private final long[] words;

    private FixedLayout(ByteBuffer expected, ByteBuffer digits, int[] places) {
        this.length = expected.position();
        this.places = places;
        this.words = new long[3 * Math.ceilDiv(length, Long.BYTES)];
        for (int index = 0; index < words.length; index += 3) {
            int at = Math.min(index / 3 * Long.BYTES, length - Long.BYTES);
            words[index] = expected.getLong(at);
            words[index + 1] = 6 * digits.getLong(at);
            words[index + 2] = ~(0x0F * digits.getLong(at));
        }
    }

    /** Null unless the format has a whole date, no other codes, and from 8 to 64 bytes. */
    static @Nullable FixedLayout of(int[] steps) {
        ByteBuffer expected = ByteBuffer.allocate(LONGEST).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer digits = ByteBuffer.allocate(LONGEST).order(ByteOrder.LITTLE_ENDIAN);
        int[] places = new int[CODES.length()];
        Arrays.fill(places, ABSENT);
        for (int step : steps) {
            int field = CODES.indexOf(step & 0xFF);
            if (expected.remaining() < (field < 0 ? 1 : WIDTHS[field])) {
                return null;
            } else if (step < DateFormat.CODE) {
                expected.put((byte) step);
                digits.put((byte) 0);
            } else if (field < 0 || places[field] != ABSENT) {
                return null;
            } else {
                places[field] = expected.position();
                for (int left = WIDTHS[field]; left > 0; left--) {
                    expected.put((byte) '0');
                    digits.put((byte) 1);
                }
            }
        }
        return (places[0] | places[1] | places[2]) < 0 ? null : new FixedLayout(expected, digits, places);
    }

    /** The wall-clock seconds since 1970, or {@link Ticks#NONE} if the text must be read step by step. */
    long seconds(long text, int textLength) {
        if (textLength != length) {
            return Ticks.NONE;
        }
        long wrong = 0;
        for (int index = 0, at = 0; index != words.length; index += 3, at += Long.BYTES) {
            // A literal's byte is now 0, and a digit's is below 16 even with 6 added.
            long word = Raw.getLong(text + Math.min(at, length - Long.BYTES)) ^ words[index];
            wrong |= (word | (word + words[index + 1])) & words[index + 2];
        }
        int year = pair(text, places[0]) * 100 + pair(text, places[0] + 2);
        int month = pair(text, places[1]);
        int day = pair(text, places[2]);
        int hour = pair(text, places[3]);
        int minute = pair(text, places[4]);
        int second = pair(text, places[5]);
        if (wrong != 0
                || month < 1
                || month > 12
                || day < 1
                || day > Days.inMonth(year, month)
                || hour > 23
                || minute > 59
                || second > 59) {
            return Ticks.NONE;
        }
        return Days.of(year, month, day) * Ticks.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
    }

    /** Of a text that has {@link #seconds}. Should the format have several fractions, the greatest. */
    int nanos(long text) {
        long nanos = 0;
        for (int field = FRACTION; field < WIDTHS.length; field++) {
            if (places[field] != ABSENT) {
                int value = 0;
                for (long at = text + places[field], end = at + WIDTHS[field]; at != end; at += 3) {
                    value = value * 1000 + pair(at, 0) * 10 + (Raw.getByte(at + 2) & 0x0F);
                }
                nanos = Math.max(nanos, value * Int128.powerOfTen(9 - WIDTHS[field]));
            }
        }
        return (int) nanos;
    }

    private static int pair(long text, int place) {
        int bytes = place == ABSENT ? 0 : Raw.getShort(text + place);
        return (bytes & 0x0F) * 10 + ((bytes >> 8) & 0x0F);
    }
}
