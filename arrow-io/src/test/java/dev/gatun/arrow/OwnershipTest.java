package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.pipeline.Results;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Value;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

/** What a caller may do with its vectors and readers once a table has them. */
class OwnershipTest extends ArrowTestBase {
    /** Allocates once, writes its second column once, and overwrites its first for each batch. */
    private class Refilling extends ArrowReader {
        final AtomicLong loaded = new AtomicLong();
        final AtomicInteger closes = new AtomicInteger();
        private final long batches;

        Refilling(long batches) {
            super(OwnershipTest.this.allocator);
            this.batches = batches;
        }

        @Override
        public boolean loadNextBatch() throws IOException {
            VectorSchemaRoot root = getVectorSchemaRoot();
            BigIntVector numbers = (BigIntVector) root.getVector(0);
            long batch = loaded.getAndIncrement();
            if (batch == 0) {
                numbers.allocateNew(50);
                fill(
                        (VarCharVector) root.getVector(1),
                        Collections.nCopies(50, "the same in every row").toArray(String[]::new));
            }
            numbers.reset();
            for (int row = 0; row < 50; row++) {
                numbers.set(row, 50 * batch + row);
            }
            root.setRowCount(50);
            return batch < batches;
        }

        @Override
        public long bytesRead() {
            return 0;
        }

        @Override
        protected void closeReadSource() {
            closes.incrementAndGet();
        }

        @Override
        protected Schema readSchema() {
            return new Schema(List.of(
                    Field.nullable("n", new ArrowType.Int(64, true)), Field.nullable("s", ArrowType.Utf8.INSTANCE)));
        }
    }

    @Test
    void aReaderThatRefillsInPlaceLosesNothing() {
        Refilling drained = own(new Refilling(40));
        for (TableSource table : List.<TableSource>of(
                own(ArrowTable.drain(drained, pool)), own(new ArrowStreamTable(new Refilling(40), pool)))) {
            List<List<Value>> rows = rows(table);
            assertThat(texts(rows)).isEqualTo(counting(0, 2000));
            assertThat(rows).allMatch(row -> row.get(1).equals(Value.of("the same in every row")));
        }
        assertThat(drained.closes).hasValue(0);
    }

    @Test
    void arrowsOwnReaderIsDrainedWithoutACopy() throws IOException {
        ArrowTable table;
        try (ArrowReader reader = arrowStreamReader(writtenByArrow(numbers(0, 1000), null, false, 3))) {
            table = own(ArrowTable.drain(reader, pool));
        }
        assertThat(pool.peakBytes()).isZero();
        assertThat(texts(table).subList(2000, 3000)).isEqualTo(counting(0, 1000));
    }

    @Test
    void aCopiedRootMayBeRefilledAndASharedOneClosed() {
        VectorSchemaRoot root = numbers(0, 1000);
        ArrowTable copied = own(ArrowTable.of(root, null, pool));
        root.getVector(0).reset();
        assertThat(texts(copied)).isEqualTo(counting(0, 1000));

        root = numbers(5, 1000);
        long before = pool.usedBytes();
        ArrowTable shared = own(ArrowTable.share(root, null, pool));
        assertThat(pool.usedBytes()).isEqualTo(before);
        root.allocateNew();
        root.close();
        assertThat(texts(shared)).isEqualTo(counting(5, 1000));
    }

    @Test
    void aRunningScanOutlivesItsTable() {
        VectorSchemaRoot root = numbers(0, 20_000);
        ArrowTable table = ArrowTable.share(root, null, pool);
        Results<ArrowBlock> results = start(table, List.of(0));
        root.close();
        table.close();
        table.close();
        assertThat(texts(rows(results, 1))).isEqualTo(counting(0, 20_000));
        assertFails(ErrorCode.CLOSED, "closed", () -> rows(table));
    }

    @Test
    void columnsMayBeRepeatedOrLeftOut() {
        ArrowTable table = own(ArrowTable.of(numbers(0, 300), null, pool));
        assertThat(rows(start(table, List.of()), 0)).hasSize(300);
        assertThat(rows(start(table, List.of(0, 0)), 2))
                .hasSize(300)
                .allMatch(row -> row.get(0).equals(row.get(1)));
    }

    @Test
    void aStreamIsScannedOnceAndClosedOnce() {
        Refilling reader = new Refilling(2);
        try (ArrowStreamTable table = new ArrowStreamTable(reader, pool)) {
            assertThat(rows(table)).hasSize(100);
            assertFails(ErrorCode.CLOSED, "only once", () -> rows(table));
        }
        assertThat(reader.closes).hasValue(1);
        Refilling unread = new Refilling(2);
        new ArrowStreamTable(unread, pool).close();
        assertThat(unread.closes).hasValue(1);
    }

    @Test
    void anEndlessStreamRunsInBoundedMemory() throws InterruptedException {
        Refilling reader = new Refilling(Long.MAX_VALUE);
        try (Results<ArrowBlock> results = start(own(new ArrowStreamTable(reader, pool)), List.of(0))) {
            for (int block = 0; block < 2000; block++) {
                results.next().release();
            }
        }
        while (reader.closes.get() == 0) {
            Thread.sleep(1);
        }
        assertThat(pool.peakBytes()).isLessThan(32 << 20);
    }

    @Test
    void aReadersFailureKeepsItsCause() {
        RuntimeException cause = new IllegalStateException("the broker went away");
        Supplier<ArrowReader> failing = () -> new Refilling(9) {
            @Override
            public boolean loadNextBatch() throws IOException {
                if (loaded.get() == 3) {
                    throw cause;
                }
                return super.loadNextBatch();
            }
        };
        assertThat(assertFails(ErrorCode.IO, "the broker", () -> rows(own(new ArrowStreamTable(failing.get(), pool)))))
                .hasCause(cause);
        assertThat(assertFails(ErrorCode.IO, "the broker", () -> ArrowTable.drain(own(failing.get()), pool)))
                .hasCause(cause);
    }
}
