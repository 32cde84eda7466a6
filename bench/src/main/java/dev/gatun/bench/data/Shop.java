package dev.gatun.bench.data;

import static dev.gatun.bench.data.GeneratedColumn.bigint;
import static dev.gatun.bench.data.GeneratedColumn.integer;
import static dev.gatun.bench.data.GeneratedColumn.money;
import static dev.gatun.bench.data.GeneratedColumn.real;
import static dev.gatun.bench.data.GeneratedColumn.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The tables that {@link Events} refer to, and a pair that is sorted by the key it shares. */
public enum Shop {
    STORES(1_000),
    PRODUCTS(100_000),
    CUSTOMERS(1_000_000),
    SELLERS(100_000),
    OFFERS(400_000),
    BANDS(20),
    INVOICES(2_500_000),
    INVOICE_LINES(10_000_000);

    /** Tables up to this size are the same at every scale. */
    private static final int FIXED_ROWS = 1_000;

    private final int rowsAtScaleOne;

    Shop(int rowsAtScaleOne) {
        this.rowsAtScaleOne = rowsAtScaleOne;
    }

    public String tableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Path file(DataFolder data, double scale) throws IOException {
        int rows = rowsAtScaleOne <= FIXED_ROWS ? rowsAtScaleOne : (int) Math.ceil(rowsAtScaleOne * scale);
        return data.file(
                "shop-" + tableName() + "-" + rows + ".arrow",
                file -> ArrowFiles.write(
                        file,
                        columns(new SplittableRandom(rowsAtScaleOne)),
                        IntStream.range(0, rows).iterator()));
    }

    private List<GeneratedColumn<Integer>> columns(SplittableRandom random) {
        return switch (this) {
            case STORES -> List.of(integer("store", row -> row), integer("district", _ -> random.nextInt(50)));
            case PRODUCTS ->
                List.of(
                        integer("product", row -> row),
                        integer("brand", _ -> random.nextInt(200)),
                        money("price", 15, _ -> random.nextInt(100, 50_000)),
                        text("title", row -> "product number " + row));
            case CUSTOMERS ->
                List.of(
                        bigint("customer", row -> Events.scatter(row)),
                        integer("region", _ -> random.nextInt(10)),
                        integer("tier", _ -> random.nextInt(5)));
            case SELLERS ->
                List.of(text("seller", row -> "seller" + row), integer("rating", _ -> random.nextInt(1, 6)));
            case OFFERS ->
                List.of(
                        integer("product", _ -> random.nextInt(100_000)),
                        integer("rebate", _ -> random.nextInt(1, 51)));
            case BANDS ->
                List.of(
                        integer("band", row -> row),
                        real("low", row -> Math.pow(1.5, row)),
                        real("high", row -> Math.pow(1.5, row + 1)));
            case INVOICES -> List.of(bigint("invoice", row -> invoice(row)), integer("terms", _ -> random.nextInt(90)));
            case INVOICE_LINES ->
                List.of(bigint("invoice", row -> invoice(row / 4)), integer("units", _ -> random.nextInt(1, 20)));
        };
    }

    /** Ascending, and too far apart to index an array. */
    private static long invoice(int number) {
        return 1_000L * number + Events.scatter(number) % 1_000;
    }
}
