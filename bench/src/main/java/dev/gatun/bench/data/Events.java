package dev.gatun.bench.data;

import static dev.gatun.bench.data.GeneratedColumn.bigint;
import static dev.gatun.bench.data.GeneratedColumn.dictionary;
import static dev.gatun.bench.data.GeneratedColumn.integer;
import static dev.gatun.bench.data.GeneratedColumn.real;
import static dev.gatun.bench.data.GeneratedColumn.text;
import static dev.gatun.bench.data.GeneratedColumn.timestamp;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A shop's event log in no order, with nulls, doubles, dictionaries, plain strings, and keys of many sizes. */
public final class Events {
    private static final List<String> KINDS =
            List.of("cart", "click", "login", "logout", "purchase", "refund", "review", "search", "share", "view");
    private static final List<String> CITIES =
            IntStream.range(1000, 2000).mapToObj(city -> "city " + city).toList();
    private static final List<String> SECTIONS =
            List.of("books", "garden", "kitchen", "music", "outdoor/camping", "outdoor/cycling", "toys");
    private static final Instant START = Instant.parse("2022-01-01T00:00:00Z");
    private static final long SPAN_MICROS = TimeUnit.DAYS.toMicros(3 * 365);

    private Events() {}

    public static Path file(DataFolder data, int rows) throws IOException {
        return data.file(
                "events-" + rows + ".arrow",
                file -> ArrowFiles.write(
                        file,
                        columns(new SplittableRandom(1)),
                        IntStream.range(0, rows).iterator()));
    }

    private static List<GeneratedColumn<Integer>> columns(SplittableRandom random) {
        long start = TimeUnit.SECONDS.toMicros(START.getEpochSecond());
        return List.of(
                bigint("id", row -> scatter(row)),
                integer("region", _ -> random.nextInt(10)),
                withNulls(integer("store", _ -> random.nextInt(1_000)), 2, random),
                integer("product", _ -> random.nextInt(100_000)),
                bigint("customer", _ -> scatter(random.nextInt(1_000_000))),
                withNulls(integer("quantity", _ -> random.nextInt(1, 101)), 5, random),
                withNulls(real("amount", _ -> Math.exp(random.nextGaussian(3, 1))), 10, random),
                real("score", _ -> random.nextDouble()),
                timestamp("happened", _ -> start + random.nextLong(SPAN_MICROS)),
                dictionary("kind", KINDS, _ -> random.nextInt(KINDS.size())),
                withNulls(dictionary("city", CITIES, _ -> random.nextInt(CITIES.size())), 3, random),
                withNulls(text("seller", _ -> "seller" + random.nextInt(100_000)), 1, random),
                text("visit", _ -> "visit-" + Long.toHexString(scatter(random.nextInt(1_000_000)))),
                text(
                        "url",
                        _ -> "https://shop.example/" + SECTIONS.get(random.nextInt(SECTIONS.size())) + "/item?id="
                                + random.nextInt(1_000_000)));
    }

    private static GeneratedColumn<Integer> withNulls(
            GeneratedColumn<Integer> column, int percent, SplittableRandom random) {
        return column.nullWhen(_ -> random.nextInt(100) < percent);
    }

    /** Spreads numbers over 63 bits, one to one, so that they make neither a dense nor a sorted key. */
    static long scatter(long number) {
        long mixed = ((number + 1) * 0x9E37_79B9_7F4A_7C15L) & Long.MAX_VALUE;
        return mixed ^ (mixed >>> 31);
    }
}
