package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds some numbers without loss. Each method takes the number that the parser is at. */
final class Numbers {
    /** A decimal of this many digits always comes back from a double of normal size. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private boolean allWhole = true;
    private boolean allLongs = true;
    private boolean allDoubles = true;
    private long wholeDigits;
    private long scale;

    void add(JsonParser parser) throws IOException {
        allWhole &= parser.hasToken(JsonToken.VALUE_NUMBER_INT);
        allLongs &= isLong(parser);
        allDoubles = allDoubles && isDouble(parser);
        BigDecimal value = decimal(parser);
        wholeDigits =
                Math.max(wholeDigits, value == null ? Integer.MAX_VALUE : (long) value.precision() - value.scale());
        scale = Math.max(scale, value == null ? 0 : value.scale());
    }

    /** Text, if no type of number will do. */
    Type type() {
        if (allLongs) {
            return PrimitiveType.BIGINT;
        }
        boolean fitsDecimal = wholeDigits + scale <= DecimalType.MAX_PRECISION;
        if (allDoubles && !(allWhole && fitsDecimal)) {
            return PrimitiveType.DOUBLE;
        }
        return fitsDecimal ? new DecimalType(DecimalType.MAX_PRECISION, (int) scale) : PrimitiveType.VARCHAR;
    }

    static boolean isLong(JsonParser parser) throws IOException {
        return parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    }

    /** Whether it is an integer that a double equals, or else is what some program would print for a double. */
    static boolean isDouble(JsonParser parser) throws IOException {
        boolean isWhole = parser.hasToken(JsonToken.VALUE_NUMBER_INT);
        if (parser.isNaN() || (isWhole && parser.getTextLength() <= DIGITS_OF_A_DOUBLE)) {
            return true;
        }
        double value = parser.getDoubleValue();
        if (!Double.isFinite(value)) {
            return false;
        }
        boolean isShort = parser.getTextLength() <= DIGITS_OF_A_DOUBLE + 1 && Math.abs(value) >= Double.MIN_NORMAL;
        if (!isWhole && (isShort || Double.toString(value).equals(parser.getText()))) {
            return true;
        }
        BigDecimal written = decimal(parser);
        if (written == null) {
            return false;
        }
        BigDecimal exact = new BigDecimal(value);
        return written.compareTo(
                                isWhole
                                        ? exact
                                        : exact.round(new MathContext(written.precision(), RoundingMode.HALF_EVEN)))
                        == 0
                || (!isWhole && written.compareTo(BigDecimal.valueOf(value)) == 0);
    }

    /** Whether it has no digit but zeros past this many places. */
    static boolean hasScale(JsonParser parser, int places) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
            return true;
        }
        BigDecimal value = decimal(parser);
        return value != null && value.scale() <= places;
    }

    /** Without trailing zeros. Null for NaN, an infinity, or an exponent that is past an int. */
    private static @Nullable BigDecimal decimal(JsonParser parser) throws IOException {
        try {
            return new BigDecimal(parser.getText()).stripTrailingZeros();
        } catch (NumberFormatException | ArithmeticException _) {
            return null;
        }
    }
}
