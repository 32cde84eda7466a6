package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Types a number as written: the first of INTEGER, BIGINT, DECIMAL and DOUBLE that its form and size allow. */
final class NumberLiterals {
    private NumberLiterals() {}

    static Value parse(String literalText) {
        try {
            return typed(literalText.replace("_", ""));
        } catch (NumberFormatException failure) {
            throw new GatunException(ErrorCode.SYNTAX, "\"" + literalText + "\" is not a number", failure);
        }
    }

    private static Value typed(String text) {
        int point = text.indexOf('.');
        int digits = text.length() - (text.startsWith("-") ? 1 : 0) - (point < 0 ? 0 : 1);
        if (digits > DecimalType.MAX_PRECISION || text.contains("e") || text.contains("E")) {
            return new Value.Floating(PrimitiveType.DOUBLE, Double.parseDouble(text));
        }
        BigInteger unscaled = new BigDecimal(text).unscaledValue();
        Type type;
        if (point >= 0) {
            type = new DecimalType(digits, text.length() - point - 1);
        } else if (unscaled.bitLength() < Integer.SIZE) {
            type = PrimitiveType.INTEGER;
        } else {
            type = unscaled.bitLength() < Long.SIZE ? PrimitiveType.BIGINT : DecimalType.WIDEST_INTEGER;
        }
        return new Value.Integral(type, unscaled);
    }
}
