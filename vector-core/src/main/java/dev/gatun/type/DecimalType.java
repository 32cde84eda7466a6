package dev.gatun.type;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;

/** An exact number of {@code precision} digits, {@code scale} of them after the point, held unscaled. */
public record DecimalType(int precision, int scale) implements Type {
    public static final int MAX_PRECISION = 38;
    public static final int MAX_LONG_PRECISION = 18;
    /** The type of 128-bit integer results, such as a sum of integers. */
    public static final DecimalType WIDEST_INTEGER = new DecimalType(MAX_PRECISION, 0);

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "DECIMAL(%d,%d) is not a type: precision goes from 1 to 38, and scale from 0 to the precision"
                            .formatted(precision, scale));
        }
    }

    @Override
    public Lane lane() {
        return precision <= MAX_LONG_PRECISION ? Lane.LONG : Lane.INT128;
    }

    @Override
    public String toString() {
        return "DECIMAL(" + precision + "," + scale + ")";
    }
}
