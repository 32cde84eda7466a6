package dev.gatun.bench.query;

import dev.gatun.bench.data.Tpch;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The most native memory that Gatun holds while it aggregates a file, and one that is ten times as large. */
final class StreamingMemory {
    /** Peaks that differ by no more than this count as the same. */
    private static final double GOAL = 1.25;

    private static final Duration SAMPLING = Duration.ofNanos(200_000);

    private StreamingMemory() {}

    static void measure(Session session) throws IOException {
        Report report = session.report();
        List<String> formats = Stream.of("parquet", "csv")
                .filter(format -> session.wants("memory-" + format))
                .toList();
        if (!formats.isEmpty()) {
            report.heading(
                    "files: native memory while aggregating lineitem, sampled, at a tenth of the scale and at all of it");
        }
        for (String format : formats) {
            try {
                double small = peakBytes(format, session.scale() / 10, session);
                double large = peakBytes(format, session.scale(), session);
                report.line(
                        "%-14s %.1f MB, then %.1f MB; goal the same, within %sx: %s",
                        "memory-" + format, small / 1e6, large / 1e6, GOAL, Report.verdict(large <= GOAL * small));
            } catch (RuntimeException e) {
                report.fault("memory-" + format, e.toString());
            }
        }
    }

    private static long peakBytes(String format, double scale, Session session) throws IOException {
        Table rows = new Table(
                "lineitem", Table.Form.ARROW_FILE, () -> Tpch.file(session.data(), TpchTable.LINE_ITEM, scale));
        try (GatunContender gatun = new GatunContender(session.threads())) {
            gatun.load(DuckDbFiles.as(format, rows, session.data()));
            CompletableFuture<Long> query =
                    CompletableFuture.supplyAsync(gatun.db().sql(FilesSuite.AGGREGATE.sql())::execute);
            long peak = 0;
            while (!query.isDone()) {
                peak = Math.max(peak, gatun.db().memoryUsed());
                LockSupport.parkNanos(SAMPLING.toNanos());
            }
            query.join();
            return peak;
        }
    }
}
