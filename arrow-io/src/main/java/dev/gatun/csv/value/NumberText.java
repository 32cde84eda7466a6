package dev.gatun.csv.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.gatun.memory.Raw;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;

/** Reads a number as people write it, and holds what it found until the next. */
public final class NumberText extends Cursor {
    /** Any number with so few digits comes back from a DOUBLE unchanged. */
    public static final int SAFE_DIGITS = 15;

    private static final int LONGEST = 400;
    private static final int PHONE_DIGITS = 8;
    private static final String MINUS_SIGN = "\u00E2\u0088\u0092";

    /** The number as a machine writes it. */
    public final byte[] plain = new byte[LONGEST + 2];

    public int size;
    public int wholeDigits;
    /** Digits after the point, as written. */
    public int places;
    /** The same, without the zeros at their end. */
    public int neededPlaces;
    /** From the first digit that is not zero to the last. */
    public int significant;

    public boolean hasExponent;
    /** NaN or an infinity. */
    public boolean special;
    /** What stood between thousands, or 0. */
    public int group;
    /** As in (5) or 5-. */
    public boolean accounting;
    /** Whether it would lose something as a number, as 00501 and +4930123456 would. */
    public boolean isCode;

    /** Thousands may be set apart by whichever of point and comma is not {@code point}, or by a space or apostrophe. */
    public boolean read(long text, int length, int point) {
        start(text, length);
        size = 0;
        group = 0;
        places = 0;
        hasExponent = false;
        boolean bracket = peek(0) == '(' && peek(length - 1) == ')';
        accounting = bracket || (length > 1 && peek(length - 1) == '-');
        position += bracket ? 1 : 0;
        end -= accounting ? 1 : 0;
        boolean plus = !accounting && take('+');
        if (accounting || (!plus && (take('-') || take(MINUS_SIGN)))) {
            put('-');
        }
        int first = size;
        special = !accounting && peek(0) > '9' && readSpecial();
        wholeDigits = 0;
        if (special || length > LONGEST || !readWhole(point)) {
            isCode = false;
            return special;
        }
        wholeDigits = size - first;
        if (take(point)) {
            put('.');
            places = copyDigits();
            if (places == 0) {
                return false;
            }
        }
        isCode = (wholeDigits > 1 && plain[first] == '0') || (plus && places == 0 && wholeDigits >= PHONE_DIGITS);
        countDigits(first);
        return wholeDigits + places > 0 && (atEnd() || readExponent());
    }

    public boolean isInteger() {
        return places == 0 && !hasExponent && !special;
    }

    public double toDouble() {
        return JavaDoubleParser.parseDouble(plain, 0, size);
    }

    public BigDecimal toDecimal() {
        return new BigDecimal(new String(plain, 0, size, StandardCharsets.US_ASCII));
    }

    /** Whether {@code nearest}, the nearest DOUBLE, has all the digits that were written. */
    public boolean survives(double nearest) {
        if (special || significant == 0) {
            return true;
        }
        if (nearest == 0 || Double.isInfinite(nearest)) {
            return false;
        }
        boolean fewDigits = significant <= SAFE_DIGITS && (hasExponent || wholeDigits <= SAFE_DIGITS);
        if (fewDigits && Math.abs(nearest) >= Double.MIN_NORMAL) {
            return true;
        }
        BigDecimal written = toDecimal();
        return new BigDecimal(nearest)
                                .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                                .compareTo(written)
                        == 0
                || (!isInteger() && BigDecimal.valueOf(nearest).compareTo(written) == 0);
    }

    private boolean readSpecial() {
        String word = takeLast("nan") ? "NaN" : takeLast("inf") || takeLast("infinity") ? "Infinity" : "";
        for (int index = 0; index < word.length(); index++) {
            put(word.charAt(index));
        }
        return !word.isEmpty();
    }

    /** The last group has three digits. Those before it have three, or two as in India. */
    private boolean readWhole(int point) {
        boolean zero = peek(0) == '0';
        int count = copyDigits();
        for (int mark; (mark = takeGroupMark(point)) != 0; group = mark) {
            boolean fits = group == 0
                    ? count >= 1 && count <= 3 && !zero
                    : mark == group && (count == 3 || (count == 2 && mark == ','));
            if (!fits) {
                return false;
            }
            count = copyDigits();
        }
        return group == 0 || count == 3;
    }

    private int takeGroupMark(int point) {
        int next = peek(0);
        if (next == END || next == point) {
            return 0;
        }
        return take('.') || take(',') || take(' ') || take('\'') || takeTypographicSpace() ? next : 0;
    }

    private boolean readExponent() {
        hasExponent = take('e');
        put('e');
        if (!take('+') && take('-')) {
            put('-');
        }
        int count = copyDigits();
        return hasExponent && count >= 1 && count <= 3 && atEnd();
    }

    private void countDigits(int first) {
        int from = first;
        int to = size;
        while (to > from && plain[to - 1] <= '0') {
            to--;
        }
        while (from < to && plain[from] <= '0') {
            from++;
        }
        int point = first + wholeDigits;
        neededPlaces = Math.max(0, to - point - 1);
        significant = to - from - (from < point && to > point ? 1 : 0);
    }

    private int copyDigits() {
        int before = size;
        while (atDigit()) {
            plain[size++] = Raw.getByte(position++);
        }
        return size - before;
    }

    private void put(char character) {
        plain[size++] = (byte) character;
    }
}
