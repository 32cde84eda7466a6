package dev.gatun.bench.query;

import dev.gatun.bench.data.HeldBatches;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import dev.gatun.bench.measure.Stopwatch.Timing;
import dev.gatun.bench.measure.Suite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Loading lineitem into a table. Gatun reads the Arrow file. DuckDB has no reader for one built in, so it is handed the
 * file's batches already in memory, and keeps them uncompressed, which is its faster way to load.
 */
public final class LoadSuite implements Suite {
    private static final String NAME = "load-lineitem";
    private static final Query ALL_ROWS = Query.ordered(NAME, "SELECT * FROM lineitem");

    @Override
    public void run(Session session) throws Exception {
        if (!session.wants(NAME)) {
            return;
        }
        Report report = session.report();
        Table table = new Table(
                "lineitem", Table.Form.LOADED, TpchSuite.lineitem(session).source());
        Path file = table.source().file();
        report.heading("load: lineitem, from Arrow into a table");
        try (GatunContender gatun = new GatunContender(session.threads())) {
            Stopwatch.Work ours = reloading(gatun, () -> gatun.load(table));
            if (session.alone()) {
                print(gatun, session.stopwatch().time(List.of(ours)).getFirst(), report);
            } else {
                race(gatun, ours, file, session);
            }
            long bytes = gatun.db().memoryUsed();
            double share = (double) bytes / Files.size(file);
            report.line(
                    "%.1f MB against Arrow's %.1f MB: %.2f of it; goal half: %s",
                    bytes / 1e6, Files.size(file) / 1e6, share, Report.verdict(share <= 0.5));
        }
    }

    private static void race(Contender gatun, Stopwatch.Work ours, Path file, Session session) throws Exception {
        Report report = session.report();
        try (DuckDbContender duckDb = new DuckDbContender(session.threads(), DuckDbContender.Storage.PLAIN);
                HeldBatches batches = new HeldBatches(file, duckDb.allocator())) {
            Stopwatch.Work theirs = reloading(duckDb, () -> duckDb.load("lineitem", batches.read()));
            List<Timing> timings = session.stopwatch().time(List.of(ours, theirs));
            print(gatun, timings.getFirst(), report);
            print(duckDb, timings.getLast(), report);
            if (Workload.agreed(ALL_ROWS, List.of(gatun, duckDb), report).isPresent()) {
                double ratio = timings.getLast().steady() / timings.getFirst().steady();
                report.line("tables agree; %.2fx DuckDB; goal no slower: %s", ratio, Report.verdict(ratio >= 1));
            }
        }
    }

    private static void print(Contender contender, Timing timing, Report report) {
        report.line("%-8s %s", contender.name(), timing);
    }

    private static Stopwatch.Work reloading(Contender contender, Stopwatch.Work load) {
        return Stopwatch.Work.after(() -> contender.execute("DROP TABLE IF EXISTS lineitem"), load);
    }
}
