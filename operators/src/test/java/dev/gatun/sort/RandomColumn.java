package dev.gatun.sort;

import dev.gatun.column.Values;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values of a column of any type, in one of the shapes that sorts treat differently. */
record RandomColumn(Type type, List<Value> values) {
    private static final List<Type> TYPES = List.of(
            PrimitiveType.BOOLEAN,
            PrimitiveType.INTEGER,
            PrimitiveType.BIGINT,
            PrimitiveType.BIGINT,
            DecimalType.WIDEST_INTEGER,
            PrimitiveType.INTERVAL,
            PrimitiveType.FLOAT,
            PrimitiveType.DOUBLE,
            PrimitiveType.VARCHAR,
            PrimitiveType.VARCHAR,
            PrimitiveType.BLOB);
    private static final double[] ODD_NUMBERS = {
        0.0, -0.0, Double.NaN, -Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE
    };

    static RandomColumn of(int rows, SplittableRandom random) {
        Type type = TYPES.get(random.nextInt(TYPES.size()));
        Supplier<Value> maker = maker(type, random);
        int distinct = pick(random, 1, 2, 10, 300, rows / 3 + 1, 2 * rows + 1);
        List<Value> pool = Stream.generate(maker).limit(distinct).toList();
        int nullPercent = pick(random, 0, 0, 0, 0, 2, 40, 99, 100);
        List<Value> values = new ArrayList<>();
        while (values.size() < rows) {
            values.add(random.nextInt(100) < nullPercent ? new Value.Null(type) : pool.get(random.nextInt(distinct)));
        }
        if (random.nextInt(3) == 0) {
            values.sort(order(random.nextBoolean(), random.nextBoolean()));
        }
        return new RandomColumn(type, values);
    }

    static int pick(SplittableRandom random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** SQL's order, written plainly. */
    static Comparator<Value> order(boolean descending, boolean nullsFirst) {
        return (left, right) -> {
            if (left instanceof Value.Null || right instanceof Value.Null) {
                int nullsLast = Boolean.compare(left instanceof Value.Null, right instanceof Value.Null);
                return nullsFirst ? -nullsLast : nullsLast;
            }
            return descending ? compare(right, left) : compare(left, right);
        };
    }

    private static int compare(Value left, Value right) {
        return switch (left) {
            case Value.Bytes text -> Arrays.compareUnsigned(text.bytes(), ((Value.Bytes) right).bytes());
            case Value.Floating real -> Double.compare(real.number() + 0.0, ((Value.Floating) right).number() + 0.0);
            default -> magnitude((Value.Integral) left).compareTo(magnitude((Value.Integral) right));
        };
    }

    private static BigInteger magnitude(Value.Integral value) {
        BigInteger bits = value.bits();
        if (value.type() != PrimitiveType.INTERVAL) {
            return bits;
        }
        long days = 30L * bits.intValue() + bits.shiftRight(32).intValue();
        return BigInteger.valueOf(days)
                .multiply(BigInteger.valueOf(86_400_000_000_000L))
                .add(bits.shiftRight(64));
    }

    private static Supplier<Value> maker(Type type, SplittableRandom random) {
        LongSupplier longs = longs(random);
        LongSupplier highs = longs(random);
        return switch (type.lane()) {
            case BIT -> () -> Value.of(type, random.nextInt(2));
            case INT -> () -> Value.of(type, longs.getAsLong() << 32 >> 32);
            case LONG -> () -> Value.of(type, longs.getAsLong());
            case INT128 -> () -> new Value.Integral(type, Values.toBigInteger(highs.getAsLong(), longs.getAsLong()));
            case FLOAT -> () -> new Value.Floating(type, (float) real(longs, random));
            case DOUBLE -> () -> new Value.Floating(type, real(longs, random));
            case VIEW -> strings(type, random);
        };
    }

    private static LongSupplier longs(SplittableRandom random) {
        long base = random.nextLong() >> random.nextInt(64);
        long mask = random.longs(2).reduce(-1, (left, right) -> left & right);
        int shift = random.nextInt(64);
        return switch (random.nextInt(6)) {
            case 0 -> random::nextLong;
            case 1 -> () -> base + (random.nextLong() >> shift);
            case 2 -> () -> base ^ (random.nextLong() & mask);
            case 3 -> () -> random.nextLong() >> random.nextInt(64);
            case 4 -> () -> random.nextInt(200) == 0 ? Long.MIN_VALUE - random.nextInt(2) : random.nextInt(5000);
            default -> () -> random.nextInt(-2, 3);
        };
    }

    private static double real(LongSupplier longs, SplittableRandom random) {
        return random.nextInt(30) == 0 ? ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)] : longs.getAsLong() / 7.0;
    }

    /** A few stems that share a prefix, with tails that may be prefixes of each other, or end in zero bytes. */
    private static Supplier<Value> strings(Type type, SplittableRandom random) {
        String letters = List.of("\0a", "0123456789", "\0\1az\u007fÿ").get(random.nextInt(3));
        IntFunction<String> text = length -> random.ints(length, 0, letters.length())
                .mapToObj(at -> letters.substring(at, at + 1))
                .collect(Collectors.joining());
        String prefix = text.apply(pick(random, 0, 0, 3, 7, 12, 32, 110));
        List<String> stems = random.ints(pick(random, 1, 5), 0, pick(random, 1, 25))
                .mapToObj(text)
                .toList();
        int longestTail = pick(random, 2, 9, 20);
        Charset charset = type == PrimitiveType.BLOB ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
        return () -> {
            String stem = stems.get(random.nextInt(stems.size()));
            return new Value.Bytes(type, (prefix + stem + text.apply(random.nextInt(longestTail))).getBytes(charset));
        };
    }
}
