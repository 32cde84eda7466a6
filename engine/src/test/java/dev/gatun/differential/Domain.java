package dev.gatun.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.arrow.vector.types.pojo.ArrowType;

/**
 * The values of one column, as Arrow stores them. An integer has 16 bytes, of which a vector takes the first.
 *
 * @param ordinary the value of each rank: equal for equal ranks, and mostly rising with them
 * @param extremes the values at which code goes wrong
 */
record Domain(LongFunction<byte[]> ordinary, List<byte[]> extremes) {
    private static final List<String> PIECES =
            List.of("a", "b", "Z", " ", "%", "_", "'", "é", "É", "€", "Ａ", "🐢", "\0", "\1", "ab", "0");
    private static final List<String> ODD_TEXTS = List.of(
            "",
            " ",
            "\0",
            "a",
            "a\0",
            "abcd",
            "abcde",
            "ÿÿ",
            "twelve bytes",
            "twelve bytes\0",
            "twelve bytes!",
            "elevenbytesé",
            "\uDBFF\uDFFF",
            "\uFFFD",
            "x".repeat(300));
    private static final List<Double> ODD_FLOATS = List.of(
            0.0,
            -0.0,
            Double.NaN,
            Double.longBitsToDouble(-1),
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.MIN_VALUE,
            (double) Float.MAX_VALUE,
            (double) -Float.MIN_VALUE,
            0x1p63,
            0.5);

    static Domain random(ColumnType type, Dice dice) {
        return switch (type.arrow()) {
            case ArrowType.FloatingPoint _ -> floats(type.sql().equals("FLOAT"), dice);
            case ArrowType.Utf8 _ -> {
                LongFunction<String> texts = texts(dice);
                yield new Domain(
                        rank -> texts.apply(rank).getBytes(UTF_8),
                        ODD_TEXTS.stream().map(text -> text.getBytes(UTF_8)).toList());
            }
            case ArrowType.Binary _ -> blobs(dice);
            case ArrowType.Interval _ ->
                new Domain(
                        rank -> interval(rank % 3, rank / 3 % 4 * 15, rank / 12 % 100_000 * 60_000_000),
                        List.of(
                                interval(0, 0, 86_400_000_000L),
                                interval(0, 1, 0),
                                interval(12, 0, 0),
                                interval(0, 360, 0),
                                interval(-1, 0, 0),
                                interval(0, -30, 0),
                                interval(1, -1, 1),
                                interval(0, 0, -1)));
            default -> integers(type, dice);
        };
    }

    static byte[] integer(BigInteger value) {
        return buffer(16)
                .putLong(value.longValue())
                .putLong(value.shiftRight(64).longValue())
                .array();
    }

    private static Domain integers(ColumnType type, Dice dice) {
        BigInteger least = type.least();
        BigInteger count = type.most().subtract(least).add(BigInteger.ONE);
        BigInteger first = dice.percent(75)
                ? BigInteger.valueOf(least.signum() * dice.oneOf(0, 0, 3, 100))
                : dice.oneOf(least, type.most().subtract(BigInteger.valueOf(dice.size(1000))), dice.bits(128));
        BigInteger step = dice.percent(65)
                ? BigInteger.ONE
                : dice.bits(dice.between(1, count.bitLength())).setBit(0);
        List<BigInteger> extremes =
                new ArrayList<>(List.of(least, least.add(BigInteger.ONE), type.most(), BigInteger.ZERO));
        if (List.of("DATE", "TIMESTAMP").contains(type.sql()) && dice.percent(50)) {
            BigInteger infinity = BigInteger.valueOf(type.kind() == Kind.DATE ? Integer.MAX_VALUE : Long.MAX_VALUE);
            extremes.addAll(List.of(infinity, infinity.negate()));
        }
        return new Domain(
                rank -> integer(BigInteger.valueOf(rank)
                        .multiply(step)
                        .add(first)
                        .subtract(least)
                        .mod(count)
                        .add(least)),
                extremes.stream().map(Domain::integer).toList());
    }

    private static Domain floats(boolean single, Dice dice) {
        double step = dice.oneOf(1.0, 0.25, 0.1, 1e-9, 12345.678, 1e17);
        int zero = dice.oneOf(0, 2, 500);
        return new Domain(
                rank -> floating(single, (rank - zero) * step),
                ODD_FLOATS.stream().map(value -> floating(single, value)).toList());
    }

    private static LongFunction<String> texts(Dice dice) {
        String prefix = dice.oneOf(
                "elevenbytes", "ten bytes ", "eight by", "é€🐢", "a long prefix that all share/".repeat(dice.size(6)));
        return switch (dice.below(8)) {
            case 0 -> rank -> Character.toString('A' + (int) (rank % 26));
            case 1 -> rank -> Long.toString(rank, 36);
            case 2 -> rank -> rank % 7 == 6 ? "n/a" : Long.toString(rank - 3);
            case 3 -> rank -> LocalDate.ofEpochDay(rank % 40_000).toString();
            case 4, 5 -> rank -> prefix + Long.toString(rank, 7);
            default -> Domain::pieces;
        };
    }

    private static String pieces(long rank) {
        StringBuilder text = new StringBuilder();
        long bits = Dice.scramble(rank);
        for (long left = bits % 13; left > 0; left--) {
            bits >>>= 4;
            text.append(PIECES.get((int) (bits & 15)));
        }
        return text.toString();
    }

    private static Domain blobs(Dice dice) {
        int longest = dice.oneOf(3, 5, 14, 40);
        byte[] alphabet = {0, 1, -1, -2, 'a', -128, 127, 0};
        return new Domain(
                rank -> {
                    long bits = Dice.scramble(rank);
                    byte[] blob = new byte[(int) (bits % longest)];
                    for (int index = 0; index < blob.length; index++) {
                        blob[index] = alphabet[(int) (bits >>> (3 * index) & 7)];
                    }
                    return blob;
                },
                List.of(new byte[0], new byte[1], new byte[12], new byte[13], new byte[] {-1, -1, -1, -1}));
    }

    private static byte[] floating(boolean single, double value) {
        return (single ? buffer(4).putFloat((float) value) : buffer(8).putDouble(value)).array();
    }

    private static byte[] interval(long months, long days, long micros) {
        return buffer(16)
                .putInt((int) months)
                .putInt((int) days)
                .putLong(1000 * micros)
                .array();
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
