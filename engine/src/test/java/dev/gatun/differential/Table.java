package dev.gatun.differential;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Random rows on the heap. The first column, {@code id}, numbers them. */
record Table(int rows, List<Data> columns) {
    /** More rows than this make more groups than a task's small hash index holds. */
    static final int LARGE = 50_000;

    /** The columns that all {@linkplain #related related} tables have. */
    static final List<String> KEYS = List.of("k0", "k1", "k2", "k3");

    /** @param values null for NULL */
    record Data(String name, ColumnType type, List<byte[]> values) {}

    static Table random(int rows, Dice dice) {
        return of(rows, List.of(), rows > LARGE ? 7 : dice.between(3, 22), dice);
    }

    /** Tables whose keys of one name draw on the same values. Integers are cut to widths that may differ. */
    static List<Table> related(List<Integer> sizes, Dice dice) {
        List<ColumnType> types = KEYS.stream()
                .map(key -> key.equals(KEYS.getFirst()) ? typeOf(Kind.INT, dice) : type(dice))
                .toList();
        List<Domain> domains =
                types.stream().map(type -> Domain.random(type, dice)).toList();
        List<Table> tables = new ArrayList<>();
        for (int rows : sizes) {
            List<Data> keys = new ArrayList<>();
            for (int key = 0; key < KEYS.size(); key++) {
                ColumnType usual = types.get(key);
                ColumnType type = usual.kind() == Kind.INT && dice.percent(40) ? typeOf(Kind.INT, dice) : usual;
                int stride = dice.oneOf(1, 1, 1_000_003, rows - 1);
                IntToLongFunction rank = dice.percent(30) ? row -> (long) row * stride % rows : ranks(rows, dice);
                keys.add(new Data(KEYS.get(key), type, values(type, domains.get(key), rank, rows, dice.fork())));
            }
            tables.add(of(rows, keys, rows > LARGE ? 2 : dice.between(1, 4), dice));
        }
        return tables;
    }

    Relation named(String name) {
        List<Term> terms = columns.stream()
                .map(column -> new Term(
                        column.name(),
                        column.type().kind(),
                        Term.Match.IDENTICAL,
                        column.name().startsWith("c") ? "" : column.name()))
                .toList();
        return new Relation(name, terms, true, List.of(), rows);
    }

    @Override
    public String toString() {
        return columns.stream()
                .map(column -> column.name() + " " + column.type().sql())
                .collect(Collectors.joining(", ", rows + " rows (", ")"));
    }

    private static Table of(int rows, List<Data> keys, int others, Dice dice) {
        List<Data> columns = new ArrayList<>();
        columns.add(new Data(
                "id",
                ColumnType.ID,
                IntStream.range(0, rows)
                        .mapToObj(row -> Domain.integer(BigInteger.valueOf(row)))
                        .toList()));
        columns.addAll(keys);
        for (int index = 0; index < others; index++) {
            ColumnType type = type(dice);
            Dice own = dice.fork();
            columns.add(
                    new Data("c" + index, type, values(type, Domain.random(type, own), ranks(rows, own), rows, own)));
        }
        return new Table(rows, columns);
    }

    private static ColumnType type(Dice dice) {
        Kind common = dice.oneOf(Kind.INT, Kind.TEXT, Kind.DECIMAL, Kind.FLOAT);
        return dice.percent(40) ? typeOf(common, dice) : dice.pick(ColumnType.ALL);
    }

    private static ColumnType typeOf(Kind kind, Dice dice) {
        return dice.pick(
                ColumnType.ALL.stream().filter(type -> type.kind() == kind).toList());
    }

    private static List<byte[]> values(ColumnType type, Domain domain, IntToLongFunction rank, int rows, Dice dice) {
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
