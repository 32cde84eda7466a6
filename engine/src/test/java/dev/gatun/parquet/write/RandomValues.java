package dev.gatun.parquet.write;

import dev.gatun.type.DecimalType;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded values of any type. A leaf is a {@link Value}, a nested value a list of its parts, and NULL is null. */
final class RandomValues {
    private static final double[] ODD_FLOATS = {0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    private static final int[] LETTERS = {'a', 'b', 0, 0x7F, 'é', 0xD7FF, 0xFFFD, 0x1F600, Character.MAX_CODE_POINT};

    private final Random random;
    private final double nulls;
    private final int distinct;
    private final int bits;
    private final boolean nans;
    private final int runLength;
    private long leaves;

    /** Each has habits of its own: how many nulls, how many different values, how large, and how long their runs. */
    RandomValues(Random random) {
        this.random = random;
        this.nulls = new double[] {0, 0, 0.001, 0.2, 0.2, 0.9}[random.nextInt(6)];
        this.distinct = new int[] {1, 3, 300, 5000, Integer.MAX_VALUE, Integer.MAX_VALUE}[random.nextInt(6)];
        this.bits = new int[] {3, 11, 20, 31, 45, 128, 128}[random.nextInt(7)];
        this.leaves = random.nextInt();
        this.nans = random.nextInt(4) == 0;
        this.runLength = new int[] {1, 1, 9, 100}[random.nextInt(4)];
    }

    Object next(Type type) {
        return type == PrimitiveType.NULL || random.nextDouble() < nulls ? null : present(type);
    }

    private Object present(Type type) {
        return switch (type) {
            case StructType struct -> struct.parts().stream().map(this::next).toList();
            case ListType list ->
                Stream.generate(() -> next(list.element()))
                        .limit(list.isFixed() ? list.fixedSize() : random.nextInt(4))
                        .toList();
            case MapType map ->
                Stream.generate(() -> present(map.key()))
                        .limit(random.nextInt(4))
                        .distinct()
                        .map(key -> Arrays.asList(key, next(map.value())))
                        .toList();
            default -> leaf(type, new SplittableRandom(new SplittableRandom(leaves++ / runLength).nextInt(distinct)));
        };
    }

    private Value leaf(Type type, SplittableRandom dice) {
        return switch (type) {
            case PrimitiveType.BOOLEAN -> integer(type, 1, false, dice);
            case PrimitiveType.TINYINT, PrimitiveType.UTINYINT -> integer(type, 8, type == PrimitiveType.TINYINT, dice);
            case PrimitiveType.SMALLINT, PrimitiveType.USMALLINT ->
                integer(type, 16, type == PrimitiveType.SMALLINT, dice);
            case PrimitiveType.INTEGER, PrimitiveType.UINTEGER ->
                integer(type, 32, type == PrimitiveType.INTEGER, dice);
            case PrimitiveType.BIGINT, PrimitiveType.UBIGINT -> integer(type, 64, type == PrimitiveType.BIGINT, dice);
            case PrimitiveType.DATE -> integer(type, 22, true, dice);
            case PrimitiveType.FLOAT -> new Value.Floating(type, (float) floating(dice));
            case PrimitiveType.DOUBLE -> new Value.Floating(type, floating(dice));
            // Less than a day, since DuckDB carries whole days over when it writes.
            case PrimitiveType.INTERVAL ->
                new Value.Integral(type, interval(dice.nextInt(1000), dice.nextInt(1000), dice.nextLong(86_400_000)));
            case PrimitiveType.VARCHAR -> Value.of(text(dice));
            case PrimitiveType.BLOB -> {
                byte[] bytes = new byte[dice.nextInt(bits)];
                dice.nextBytes(bytes);
                yield new Value.Bytes(type, bytes);
            }
            case DecimalType decimal ->
                integer(type, BigInteger.TEN.pow(decimal.precision()).bitLength(), true, dice);
            case TimeType time ->
                Value.of(type, dice.nextLong(86_400 * time.resolution().ticksPerSecond()));
            default -> integer(type, 40, true, dice);
        };
    }

    static BigInteger interval(long months, long days, long millis) {
        return BigInteger.valueOf(millis * 1_000_000).shiftLeft(64).add(BigInteger.valueOf(days << 32 | months));
    }

    private Value integer(Type type, int most, boolean signed, SplittableRandom dice) {
        int width = Math.min(most, bits);
        BigInteger value = new BigInteger(width, Random.from(dice));
        return new Value.Integral(type, signed ? value.subtract(BigInteger.ONE.shiftLeft(width - 1)) : value);
    }

    private double floating(SplittableRandom dice) {
        int kind = dice.nextInt(bits);
        return kind == 0
                ? ODD_FLOATS[dice.nextInt(ODD_FLOATS.length)]
                : kind == 1 && nans ? Double.NaN : dice.nextGaussian();
    }

    private String text(SplittableRandom dice) {
        int[] points = dice.ints(dice.nextInt(Math.min(bits, 50)), 0, LETTERS.length)
                .map(index -> LETTERS[index])
                .toArray();
        return new String(points, 0, points.length);
    }
}
