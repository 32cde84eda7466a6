package dev.gatun.differential;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Random rows on the heap. The first column, {@code id}, numbers them. */
record Table(int rows, List<Data> columns) {
    /** More rows than this make more groups than a task's small hash index holds. */
    static final int LARGE = 50_000;

    /** @param values null for NULL */
    record Data(String name, ColumnType type, List<byte[]> values) {}

    static Table random(int rows, Dice dice) {
        List<Data> columns = new ArrayList<>();
        columns.add(new Data(
                "id",
                ColumnType.ID,
                IntStream.range(0, rows)
                        .mapToObj(row -> Domain.integer(BigInteger.valueOf(row)))
                        .toList()));
        int width = rows > LARGE ? 7 : dice.between(3, 22);
        for (int index = 0; index < width; index++) {
            Kind kind = dice.oneOf(Kind.INT, Kind.TEXT, Kind.DECIMAL, Kind.FLOAT);
            boolean common = dice.percent(40);
            ColumnType type = dice.pick(ColumnType.ALL.stream()
                    .filter(each -> !common || each.kind() == kind)
                    .toList());
            columns.add(new Data("c" + index, type, values(type, rows, dice.fork())));
        }
        return new Table(rows, columns);
    }

    private static List<byte[]> values(ColumnType type, int rows, Dice dice) {
        Domain domain = Domain.random(type, dice);
        IntToLongFunction rank = ranks(rows, dice);
        IntPredicate isNull = type.kind() == Kind.NULL ? _ -> true : someRows(rows, dice);
        IntPredicate isExtreme = someRows(rows, dice);
        return IntStream.range(0, rows)
                .mapToObj(row -> isNull.test(row)
                        ? null
                        : isExtreme.test(row)
                                ? dice.pick(domain.extremes())
                                : domain.ordinary().apply(rank.applyAsLong(row)))
                .toList();
    }

    private static IntToLongFunction ranks(int rows, Dice dice) {
        int few = dice.size(12);
        int some = dice.size(rows + 1);
        int many = rows / dice.between(1, 5) + 1;
        return switch (dice.below(rows > LARGE ? 13 : 10)) {
            case 0, 1 -> _ -> dice.below(few);
            case 2 -> _ -> dice.below(some);
            case 3 -> _ -> dice.size(many);
            case 4 -> row -> row / few;
            case 5 -> row -> (rows - row) / some;
            // Ranges that drift up, drift down, and jump late.
            case 6 -> row -> row / few + dice.below(some);
            case 7 -> row -> (rows - row) / few + dice.below(few);
            case 8 -> row -> dice.below(row < rows - some ? few : 1 << 30);
            case 9, 10 -> _ -> dice.below(many);
            // Keys that look unique until they come round again.
            default -> row -> Dice.scramble(row % many) >>> 24;
        };
    }

    /** None, a few, many, late ones, a run or all. */
    private static IntPredicate someRows(int rows, Dice dice) {
        int start = dice.below(rows + 1);
        return switch (dice.below(24)) {
            case 0, 1, 2, 3 -> _ -> dice.percent(3);
            case 4, 5, 6 -> _ -> dice.percent(40);
            case 7, 8 -> row -> row > rows * 0.9 && dice.percent(20);
            case 9 -> row -> row == rows - 1;
            case 10 -> row -> row < start;
            case 11 -> _ -> true;
            default -> _ -> false;
        };
    }
}
