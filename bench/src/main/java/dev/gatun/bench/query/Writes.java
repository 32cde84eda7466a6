package dev.gatun.bench.query;

import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import dev.gatun.bench.measure.Stopwatch.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each engine copies lineitem from a table of its own to a file. DuckDB reads Gatun's file back. */
final class Writes {
    private static final double GOAL = 1.5;
    private static final double PARQUET_SIZE_GOAL = 1.1;

    private Writes() {}

    static void measure(Session session) throws Exception {
        List<String> formats = Stream.of("parquet", "csv")
                .filter(format -> session.wants("write-" + format))
                .toList();
        if (formats.isEmpty()) {
            return;
        }
        Table table = new Table(
                "lineitem", Table.Form.LOADED, TpchSuite.lineitem(session).source());
        try (Contender gatun = new GatunContender(session.threads());
                Contender duckDb = new DuckDbContender(session.threads(), DuckDbContender.Storage.PLAIN)) {
            List<Contender> contenders = session.alone() ? List.of(gatun) : List.of(gatun, duckDb);
            for (Contender contender : contenders) {
                contender.load(table);
            }
            session.report().heading("files: writing lineitem from a loaded table, with each engine's default options");
            for (String format : formats) {
                List<Path> files = contenders.stream()
                        .map(contender ->
                                session.data().folder().resolve("written-by-" + contender.name() + "." + format))
                        .toList();
                try {
                    race(format, contenders, files, session);
                } catch (RuntimeException | IOException e) {
                    session.report().fault("write-" + format, e.toString());
                } finally {
                    for (Path file : files) {
                        Files.deleteIfExists(file);
                    }
                }
            }
        }
    }

    private static void race(String format, List<Contender> contenders, List<Path> files, Session session)
            throws Exception {
        Report report = session.report();
        String name = "write-" + format;
        List<Timing> timings = session.stopwatch()
                .time(IntStream.range(0, files.size())
                        .mapToObj(index -> Stopwatch.Work.after(
                                () -> Files.deleteIfExists(files.get(index)),
                                () -> contenders
                                        .get(index)
                                        .execute("COPY lineitem TO " + Table.quoted(files.get(index)))))
                        .toList());
        for (int index = 0; index < files.size(); index++) {
            report.line(
                    "%-14s %-8s %s, %.1f MB",
                    name, contenders.get(index).name(), timings.get(index), Files.size(files.get(index)) / 1e6);
        }
        if (session.alone()) {
            return;
        }
        long wrong = wrongRows(files.getFirst(), contenders.getLast());
        if (wrong > 0) {
            report.fault(name, wrong + " rows differ when DuckDB reads the file back");
            return;
        }
        double ratio = timings.getLast().steady() / timings.getFirst().steady();
        report.line("reads back equal; %.2fx DuckDB; goal %sx: %s", ratio, GOAL, Report.verdict(ratio >= GOAL));
        if (format.equals("parquet")) {
            double size = (double) Files.size(files.getFirst()) / Files.size(files.getLast());
            report.line(
                    "%.2f of DuckDB's size; goal at most %s: %s",
                    size, PARQUET_SIZE_GOAL, Report.verdict(size <= PARQUET_SIZE_GOAL));
        }
    }

    private static long wrongRows(Path file, Contender duckDb) throws IOException {
        duckDb.execute("CREATE OR REPLACE TABLE back AS FROM lineitem LIMIT 0; COPY back FROM " + Table.quoted(file));
        return duckDb.run(
                Query.unordered(
                        "wrong", "SELECT 1 FROM lineitem POSITIONAL JOIN back WHERE lineitem IS DISTINCT FROM back"),
                Contender::drain);
    }
}
