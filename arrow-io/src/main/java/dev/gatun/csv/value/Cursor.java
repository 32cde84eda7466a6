package dev.gatun.csv.value;

import dev.gatun.memory.Raw;

/** A place in one value's text, for the readers of values as people spell them. */
public abstract class Cursor {
    public static final int END = -1;

    public long position;
    public long end;

    public final void start(long text, int length) {
        position = text;
        end = text + length;
    }

    public final boolean atEnd() {
        return position >= end;
    }

    /** The byte that is {@code ahead}, a letter in lower case, or {@link #END}. */
    public final int peek(int ahead) {
        int next = position + ahead < end ? Raw.getByte(position + ahead) & 0xFF : END;
        return next >= 'A' && next <= 'Z' ? next + ('a' - 'A') : next;
    }

    public final boolean take(int expected) {
        boolean found = peek(0) == expected;
        position += found ? 1 : 0;
        return found;
    }

    /** Takes a lower-case word in any case. Each of its characters stands for one byte. */
    public final boolean take(String word) {
        for (int index = 0; index < word.length(); index++) {
            if (peek(index) != word.charAt(index)) {
                return false;
            }
        }
        position += word.length();
        return true;
    }

    public final boolean takeLast(String word) {
        return end - position == word.length() && take(word);
    }

    /** Takes U+00A0, U+202F or U+2009, which spreadsheets put between thousands and before AM. */
    public final boolean takeTypographicSpace() {
        return peek(0) > 0x7F && (take("\u00C2\u00A0") || take("\u00E2\u0080\u00AF") || take("\u00E2\u0080\u0089"));
    }

    public final boolean atDigit() {
        return peek(0) >= '0' && peek(0) <= '9';
    }

    /** Takes from {@code fewest} to {@code most} digits and gives their value, or gives -1. */
    public final int number(int fewest, int most) {
        int value = 0;
        int count = 0;
        for (; count < most && atDigit(); count++) {
            value = value * 10 + Raw.getByte(position++) - '0';
        }
        return count < fewest ? -1 : value;
    }
}
