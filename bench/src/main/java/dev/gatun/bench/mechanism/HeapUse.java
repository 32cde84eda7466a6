package dev.gatun.bench.mechanism;

import com.sun.management.ThreadMXBean;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import dev.gatun.bench.query.Contender;
import dev.gatun.bench.query.GatunContender;
import dev.gatun.bench.query.Query;
import dev.gatun.bench.query.SingleTableSuite;
import dev.gatun.bench.query.Table;
import dev.gatun.bench.query.TpchSuite;
import dev.gatun.column.Batch;
import java.lang.management.ManagementFactory;

/**
 * What warm queries allocate on the heap, over all threads, from SQL text to last row. The total is divided by the
 * rows scanned and by their batches, so both figures include the cost of planning.
 */
final class HeapUse {
    private static final int RUNS = 5;
    /** An object is at least 16 bytes, so below this not one row in 16 can have made one. */
    private static final double BYTES_PER_ROW_GOAL = 1;

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final Session session;
    private boolean headed;

    private HeapUse(Session session) {
        this.session = session;
    }

    static void measure(Session session) throws Exception {
        HeapUse heap = new HeapUse(session);
        heap.ofQuery(TpchSuite.query(1), TpchSuite.lineitem(session));
        heap.ofQuery(TpchSuite.query(6), TpchSuite.lineitem(session));
        heap.ofQuery(SingleTableSuite.LARGE_GROUP_BY, SingleTableSuite.events(session));
        if (session.wants("heap-gather")) {
            int rows = session.scaled(GatherJob.ROWS);
            try (GatherJob job = new GatherJob(rows, session.threads())) {
                heap.report("heap-gather", rows, job::run);
            }
        }
    }

    private void ofQuery(Query query, Table table) throws Exception {
        String name = "heap-" + query.name();
        if (session.wants(name)) {
            try (Contender gatun = new GatunContender(session.threads())) {
                gatun.load(table);
                long rows = gatun.run(Query.unordered("rows", "SELECT 1 FROM " + table.name()), Contender::drain);
                report(name, rows, () -> gatun.run(query, Contender::drain));
            }
        }
    }

    private void report(String name, long rows, Stopwatch.Work work) throws Exception {
        Report report = session.report();
        if (!headed) {
            headed = true;
            report.heading("heap: bytes that a warm query allocates on all threads, over the rows that it scans");
            report.line(
                    "%-20s %12s %10s %8s   goal: none per row (under 1 byte)", "", "per query", "per batch", "per row");
        }
        session.stopwatch().warm(work);
        long before = THREADS.getTotalThreadAllocatedBytes();
        for (int run = 0; run < RUNS; run++) {
            work.run();
        }
        double bytes = (THREADS.getTotalThreadAllocatedBytes() - before) / (double) RUNS;
        double perRow = bytes / rows;
        report.line(
                "%-20s %,12.0f %,10.0f %8.3f   %s",
                name, bytes, perRow * Batch.DEFAULT_ROWS, perRow, Report.verdict(perRow < BYTES_PER_ROW_GOAL));
    }
}
