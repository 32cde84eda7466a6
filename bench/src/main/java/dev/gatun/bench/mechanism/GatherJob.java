package dev.gatun.bench.mechanism;

import dev.gatun.Gatun;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Brings a large share of a table's rows from the workers to the caller. */
final class GatherJob implements AutoCloseable {
    static final int ROWS = 100_000_000;

    private static final int PERCENT = 30;
    private static final int GOAL = 50;

    private final BufferAllocator allocator = new RootAllocator();
    private final IntVector percentile = new IntVector("percentile", allocator);
    private final BigIntVector payload = new BigIntVector("payload", allocator);
    private final Gatun db;

    GatherJob(int rows, int threads) {
        SplittableRandom random = new SplittableRandom(1);
        percentile.allocateNew(rows);
        payload.allocateNew(rows);
        for (int row = 0; row < rows; row++) {
            percentile.set(row, random.nextInt(100));
            payload.set(row, random.nextLong());
        }
        VectorSchemaRoot root = VectorSchemaRoot.of(percentile, payload);
        root.setRowCount(rows);
        db = Gatun.builder().threads(threads).open();
        db.register("numbers", root);
    }

    static void measure(Session session) throws Exception {
        if (!session.wants("gather")) {
            return;
        }
        int rows = session.scaled(ROWS);
        try (GatherJob job = new GatherJob(rows, session.threads());
                QueueGather queues = new QueueGather(job.percentile, job.payload, PERCENT)) {
            Rivals rivals = new Rivals(session, "gather");
            rivals.add("Gatun", job::run);
            // Gatun's caller works too. A queue's consumer cannot, so it gets the better of a core to itself and none.
            int[] producers = IntStream.of(session.threads(), Math.max(1, session.threads() - 1))
                    .distinct()
                    .toArray();
            int[] perRow = IntStream.of(producers)
                    .map(count -> rivals.add(
                            label("row", count),
                            () -> queues.perRow(count, new Tally()).rows()))
                    .toArray();
            int[] perBatch = IntStream.of(producers)
                    .map(count -> rivals.add(
                            label("batch", count),
                            () -> queues.perBatch(count, Tally.ofBatches()).rows()))
                    .toArray();
            if (rivals.race("%d%% of %,d rows in memory, from the workers to the caller".formatted(PERCENT, rows))
                    && job.agreesWith(queues, session)) {
                double ratio = rivals.ratio(perRow);
                session.report()
                        .line("against per row %.1fx; goal %dx: %s", ratio, GOAL, Report.verdict(ratio >= GOAL));
                session.report().line("against per batch %.2fx", rivals.ratio(perBatch));
            }
        }
    }

    /** Returns the number of rows gathered. */
    long run() throws IOException {
        return gather(Tally.ofBatches()).rows();
    }

    @Override
    public void close() {
        db.close();
        percentile.close();
        payload.close();
        allocator.close();
    }

    private Tally gather(Tally tally) throws IOException {
        try (ArrowReader result = db.sql("SELECT payload FROM numbers WHERE percentile < " + PERCENT)
                .toArrow(allocator)) {
            while (result.loadNextBatch()) {
                BigIntVector values =
                        (BigIntVector) result.getVectorSchemaRoot().getVector(0);
                tally.addBatch(values.getValueCount(), values::get);
            }
        }
        return tally;
    }

    private boolean agreesWith(QueueGather queues, Session session) throws Exception {
        List<Long> sums = List.of(
                gather(new Tally()).sum(),
                queues.perRow(1, new Tally()).sum(),
                queues.perBatch(session.threads(), new Tally()).sum());
        if (Set.copyOf(sums).size() > 1) {
            session.report().fault("gather", "the sums of the rows differ: " + sums);
        }
        return Set.copyOf(sums).size() == 1;
    }

    private static String label(String unit, int producers) {
        return "ArrayBlockingQueue per %s, %d producing".formatted(unit, producers);
    }
}
