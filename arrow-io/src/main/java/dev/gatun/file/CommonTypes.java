package dev.gatun.file;

import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
/** The type that holds the values of two others exactly. */
public final class CommonTypes {
    /** Each comes before those that can hold it. */
    private static final List<PrimitiveType> INTEGERS = List.of(
            PrimitiveType.TINYINT,
            PrimitiveType.UTINYINT,
            PrimitiveType.SMALLINT,
            PrimitiveType.USMALLINT,
            PrimitiveType.INTEGER,
            PrimitiveType.UINTEGER,
            PrimitiveType.BIGINT,
            PrimitiveType.UBIGINT);

    private static final int[] DIGITS = {3, 3, 5, 5, 10, 10, 19, 20};

    private CommonTypes() {}

    /**
     * Where only rare values do not fit, there is a type too, and such a value fails the scan: a BIGINT that no DOUBLE
     * equals, or a far year in nanoseconds.
     */
    public static Optional<Type> lossless(Type first, Type second) {
        return first.equals(second)
                ? Optional.of(first)
                : Optional.ofNullable(unite(first, second)).or(() -> Optional.ofNullable(unite(second, first)));
    }

    private static @Nullable Type unite(Type first, Type second) {
        int rank = INTEGERS.indexOf(first);
        return switch (second) {
            case Type _ when first == PrimitiveType.NULL -> second;
            case PrimitiveType.BLOB -> first == PrimitiveType.VARCHAR ? second : null;
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE ->
                first == PrimitiveType.FLOAT || (rank >= 0 && first != PrimitiveType.UBIGINT)
                        ? PrimitiveType.DOUBLE
                        : null;
            case PrimitiveType other when rank >= 0 && other.isInteger() -> integer(rank, INTEGERS.indexOf(other));
            case DecimalType other when rank >= 0 -> decimal(new DecimalType(DIGITS[rank], 0), other);
            case DecimalType other when first instanceof DecimalType one -> decimal(one, other);
            case TimestampType other when first == PrimitiveType.DATE && !other.isInstant() -> other;
            case TimestampType other when first instanceof TimestampType one && one.isInstant() == other.isInstant() ->
                one.resolution().compareTo(other.resolution()) >= 0 ? one : other;
            case TimeType other when first instanceof TimeType one ->
                one.resolution().compareTo(other.resolution()) >= 0 ? one : other;
            case DurationType other when first instanceof DurationType one ->
                one.resolution().compareTo(other.resolution()) >= 0 ? one : other;
            default -> null;
        };
    }

    /** Even ranks are signed. An unsigned type beside a signed one needs the next signed type. */
    private static Type integer(int first, int second) {
        int rank = Math.max(first, second);
        if (rank % 2 == 1 && Math.min(first, second) % 2 == 0) {
            rank++;
        }
        return rank < INTEGERS.size() ? INTEGERS.get(rank) : new DecimalType(DIGITS[rank - 1], 0);
    }

    private static @Nullable Type decimal(DecimalType first, DecimalType second) {
        int scale = Math.max(first.scale(), second.scale());
        int digits = scale + Math.max(first.precision() - first.scale(), second.precision() - second.scale());
        // Too many digits are cut from the whole part, where a value that has them overflows rather than rounds.
        return new DecimalType(Math.min(digits, DecimalType.MAX_PRECISION), scale);
    }
}
