package dev.gatun.file;

import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            case TimestampType other
            when first instanceof TimestampType one && one.isInstant() == other.isInstant() ->
                one.resolution().compareTo(other.resolution()) >= 0 ? one : other;
            case TimeType other
            when first instanceof TimeType one -> one.resolution().compareTo(other.resolution()) >= 0 ? one : other;
            case DurationType other
            when first instanceof DurationType one -> one.resolution().compareTo(other.resolution()) >= 0 ? one : other;
            case ListType other
            when first instanceof ListType one ->
                within(one.element(), other.element()).map(ListType::new).orElse(null);
            case MapType other
            when first instanceof MapType one ->
                within(one.key(), other.key())
                        .flatMap(key -> within(one.value(), other.value()).map(value -> new MapType(key, value)))
                        .orElse(null);
            case StructType other when first instanceof StructType one -> struct(one, other);
            default -> null;
        };
    }

    /** Fields are matched by name, and one that a file lacks is null there. */
    private static @Nullable Type struct(StructType first, StructType second) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Field field :
                Stream.concat(first.fields().stream(), second.fields().stream()).toList()) {
            Field known = fields.getOrDefault(field.name().toLowerCase(Locale.ROOT), field);
            Optional<Type> both = within(known.type(), field.type());
            if (both.isEmpty()) {
                return null;
            }
            fields.put(field.name().toLowerCase(Locale.ROOT), new Field(known.name(), both.get()));
        }
        return new StructType(List.copyOf(fields.values()));
    }

    /** Inside a nested value, nothing checks that a DOUBLE holds a BIGINT. */
    private static Optional<Type> within(Type first, Type second) {
        boolean hasBigint = first == PrimitiveType.BIGINT || second == PrimitiveType.BIGINT;
        return lossless(first, second).filter(both -> !hasBigint || both != PrimitiveType.DOUBLE);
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
