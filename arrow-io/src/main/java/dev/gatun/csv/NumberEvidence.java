package dev.gatun.csv;

import dev.gatun.csv.value.NumberText;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/** What a column's values are as numbers, if one character is the decimal separator. */
final class NumberEvidence {
    final int point;

    int count;
    /** Values with a point or comma that are numbers only with this separator. */
    int proofs;

    boolean hasFraction;
    /** What stood between thousands, or 0. */
    int group;

    @Nullable
    Example accounting;

    private boolean hasCode;
    private boolean allIntegers = true;
    private boolean allFixed = true;
    private boolean fitsLong = true;
    private boolean fitsDouble = true;
    private int wholeDigits;
    private int places;
    private int floatDigits = NumberText.SAFE_DIGITS;
    private int accountingCount;

    NumberEvidence(int point) {
        this.point = point;
    }

    /** Takes the number that has just been read from {@code cell}. */
    void add(NumberText number, Cell cell, long line) {
        count++;
        hasCode |= number.isCode;
        hasFraction |= number.places > 0;
        group = number.group == 0 ? group : number.group;
        allIntegers &= number.isInteger();
        allFixed &= !number.hasExponent && !number.special;
        wholeDigits = Math.max(wholeDigits, number.wholeDigits);
        places = Math.max(places, number.places);
        if (number.accounting) {
            accounting = Example.first(accounting, line, cell);
            accountingCount++;
        }
        if (number.wholeDigits > DecimalType.MAX_LONG_PRECISION && allIntegers) {
            fitsLong &= number.toDecimal().toBigInteger().bitLength() < Long.SIZE;
        }
        if (fitsDouble
                && !number.special
                && (number.hasExponent || number.wholeDigits + number.places > NumberText.SAFE_DIGITS)) {
            fitsDouble = number.survives(number.toDouble());
            // A program that prints 16 digits of some doubles prints 17 of others.
            boolean printed =
                    number.places > 0 && number.significant > NumberText.SAFE_DIGITS && number.wholeDigits < 10;
            floatDigits = printed ? Math.max(floatDigits, Math.max(17, number.significant)) : floatDigits;
        }
    }

    boolean hasCode() {
        return hasCode;
    }

    /** Whether the marks in it are as likely those of a phone number, an address or a footnote. */
    boolean needsSupport() {
        return !hasFraction && (group == ' ' || group == '.' || accountingCount == count);
    }

    /** The type that holds all of them exactly. */
    Type type() {
        if (hasCode) {
            return PrimitiveType.VARCHAR;
        }
        if (allIntegers ? fitsLong : fitsDouble) {
            return allIntegers ? PrimitiveType.BIGINT : PrimitiveType.DOUBLE;
        }
        return allFixed
                        && wholeDigits + places <= DecimalType.MAX_PRECISION + (wholeDigits == 1 ? 1 : 0)
                        && places < DecimalType.MAX_PRECISION
                ? new DecimalType(DecimalType.MAX_PRECISION, places)
                : PrimitiveType.VARCHAR;
    }

    ColumnSpec.Numbers style(boolean stated) {
        return new ColumnSpec.Numbers(point, stated || group != 0, floatDigits);
    }
}
