package dev.gatun.arrow.array;

import dev.gatun.column.Views;
import dev.gatun.memory.Raw;

/** Checks for well-formed UTF-8, as table 3-7 of the Unicode Standard defines it. */
public final class Utf8Check {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Utf8Check() {}

    public static boolean isValidView(long view) {
        int length = Views.length(view);
        if (length > Views.MAX_INLINE) {
            return isValid(Raw.getLong(view + 8), length);
        }
        return ((Raw.getLong(view) | Raw.getLong(view + 8)) & HIGH_BITS) == 0 || isValid(view + 4, length);
    }

    public static boolean isValid(long bytes, int length) {
        long end = bytes + length;
        long at = bytes;
        while (at < end) {
            // Near the end, the last word of the string stands in for one that would pass it.
            if (length >= 8 && (Raw.getLong(Math.min(at, end - 8)) & HIGH_BITS) == 0) {
                at += 8;
                continue;
            }
            int step = characterLength(at, end - at);
            if (step == 0) {
                return false;
            }
            at += step;
        }
        return true;
    }

    /** 0 if no whole character starts at {@code at}. */
    private static int characterLength(long at, long available) {
        int lead = Raw.getByte(at) & 0xFF;
        if (lead < 0x80) {
            return 1;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || length > available) {
            return 0;
        }
        // These limits rule out overlong forms, surrogates and code points past U+10FFFF.
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        int second = Raw.getByte(at + 1) & 0xFF;
        boolean valid = second >= least && second <= greatest;
        for (int i = 2; i < length; i++) {
            valid &= (Raw.getByte(at + i) & 0xC0) == 0x80;
        }
        return valid ? length : 0;
    }
}
