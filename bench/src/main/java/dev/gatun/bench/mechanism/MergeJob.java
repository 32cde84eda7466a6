package dev.gatun.bench.mechanism;

import static dev.gatun.Expressions.asc;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.query.Contender;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Merges sorted inputs that take turns in long runs, where rings of a fixed size would leave one input idle. */
final class MergeJob {
    private static final int INPUTS = 2;
    private static final int RUNS_PER_INPUT = 5;
    private static final int RUN_ROWS = 1_000_000;
    private static final double GOAL = 1.7;
    private static final String COSTLY_INPUT =
            "SELECT n, ln(n + 1) + power(n, 0.3e0) + exp(n / 1e8) + log10(n + 2) AS score FROM input";

    private MergeJob() {}

    static void measure(Session session) throws Exception {
        if (!session.wants("merge")) {
            return;
        }
        int runRows = session.scaled(RUN_ROWS);
        try (BufferAllocator allocator = new RootAllocator();
                Gatun two = Gatun.builder().threads(2).open();
                Gatun one = Gatun.builder().threads(1).open()) {
            for (int input = 0; input < INPUTS; input++) {
                try (VectorSchemaRoot rows = input(input, runRows, allocator)) {
                    two.register("input" + input, rows);
                    one.register("input" + input, rows);
                }
            }
            Rivals rivals = new Rivals(session, "merge");
            rivals.add("Gatun, 2 threads", () -> merge(two, allocator, Contender::drain));
            int serial = rivals.add("Gatun, 1 thread", () -> merge(one, allocator, Contender::drain));
            String job = "%d sorted inputs, each of %d disjoint runs of %,d rows, with a costly projection"
                    .formatted(INPUTS, RUNS_PER_INPUT, runRows);
            if (rivals.race(job)) {
                long inOrder = merge(two, allocator, MergeJob::countInPlace);
                if (inOrder != (long) INPUTS * RUNS_PER_INPUT * runRows) {
                    session.report().fault("merge", "only " + inOrder + " rows are in their place");
                    return;
                }
                double ratio = rivals.ratio(serial);
                session.report().line("speed-up %.2fx; goal %sx: %s", ratio, GOAL, Report.verdict(ratio >= GOAL));
            }
        }
    }

    /** Together the inputs hold each number from 0 once. */
    private static VectorSchemaRoot input(int input, int runRows, BufferAllocator allocator) {
        int rows = RUNS_PER_INPUT * runRows;
        BigIntVector numbers = new BigIntVector("n", allocator);
        numbers.allocateNew(rows);
        for (int row = 0; row < rows; row++) {
            numbers.set(row, ((long) (row / runRows) * INPUTS + input) * runRows + row % runRows);
        }
        numbers.setValueCount(rows);
        return VectorSchemaRoot.of(numbers);
    }

    private static long merge(Gatun db, BufferAllocator allocator, Contender.ResultConsumer<Long> consumer)
            throws IOException {
        List<DataFrame> inputs = IntStream.range(0, INPUTS)
                .mapToObj(input -> db.sql(COSTLY_INPUT + input))
                .toList();
        try (ArrowReader result = db.mergeSorted(inputs, asc("n")).toArrow(allocator)) {
            return consumer.consume(result);
        }
    }

    private static long countInPlace(ArrowReader result) throws IOException {
        long position = 0;
        long inPlace = 0;
        while (result.loadNextBatch()) {
            BigIntVector numbers = (BigIntVector) result.getVectorSchemaRoot().getVector(0);
            for (int row = 0; row < numbers.getValueCount(); row++) {
                inPlace += numbers.get(row) == position++ ? 1 : 0;
            }
        }
        return inPlace;
    }
}
