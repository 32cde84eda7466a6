package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.arrow.ipc.Compression;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.util.TransferPair;
import org.junit.jupiter.api.Test;

/** The sink's blocks, and the reader that hands them out. */
class ResultTest extends ArrowTestBase {
    @Test
    void batchesAreCoalescedIntoFewBlocks() {
        batchRows = 4096;
        List<Integer> sizes = blockSizes(own(ArrowTable.share(numbers(0, 200_000), null, pool)));
        assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(200_000);
        assertThat(sizes).allMatch(size -> size <= 65_536);
        batchRows = 100;
        assertThat(blockSizes(own(ArrowTable.share(numbers(0, 150), null, pool))))
                .hasSizeLessThan(3);
    }

    @Test
    void longStringsCutBlocksShort() {
        String[] values = IntStream.range(0, 12)
                .mapToObj(row -> Integer.toString(row % 10).repeat(row == 5 ? 3 << 20 : 700_000))
                .toArray(String[]::new);
        ArrowTable table = own(ArrowTable.share(VectorSchemaRoot.of(strings(values)), null, pool));
        assertThat(blockSizes(table)).allMatch(size -> size <= 2);
        assertThat(texts(table).equals(List.of(values))).isTrue();
    }

    @Test
    void aSmallBlockPinsLittleMemory() {
        VectorSchemaRoot root =
                VectorSchemaRoot.of(strings("a", null), numbers(0, 2).getVector(0));
        ArrowBlock block = onlyBlock(own(ArrowTable.share(root, null, pool)));
        assertThat(pool.usedBytes()).isLessThan(4096);
        block.release();
    }

    @Test
    void nullSlotsAndSpareBitsAreZero() throws IOException {
        BigIntVector numbers = (BigIntVector) numbers(-9, 3).getVector(0);
        BitVector bits = own(new BitVector("bits", allocator));
        bits.allocateNew(3);
        bits.setRangeToOne(0, 3);
        bits.setValueCount(3);
        numbers.setNull(1);
        bits.setNull(1);
        ResultReader reader = own(reader(own(ArrowTable.share(VectorSchemaRoot.of(numbers, bits), null, pool))));
        assertThat(reader.loadNextBatch()).isTrue();
        VectorSchemaRoot root = reader.getVectorSchemaRoot();
        ArrowBuf data = root.getVector(0).getDataBuffer();
        assertThat(data.capacity()).isEqualTo(24);
        assertThat(data.getLong(8)).isZero();
        assertThat(root.getVector(0).getValidityBuffer().getLong(0)).isEqualTo(0b101);
        assertThat(root.getVector(1).getDataBuffer().getLong(0)).isEqualTo(0b101);
    }

    @Test
    void gettersCheckTheirArguments() {
        ArrowBlock block = onlyBlock(own(ArrowTable.share(numbers(-1, 2), null, pool)));
        assertThat(block.getLong(0, 0)).isEqualTo(-1);
        assertThatThrownBy(() -> block.getLong(0, 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> block.isNull(1, 0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertFails(ErrorCode.TYPE_MISMATCH, "BIGINT as a string", () -> block.getString(0, 0));
        block.release();
        assertFails(ErrorCode.CLOSED, "released", () -> block.getLong(0, 0));
    }

    @Test
    void transferredVectorsOutliveTheReaderAndThePool() throws IOException {
        VectorSchemaRoot twins = VectorSchemaRoot.of(strings("left"), strings("right"));
        ResultReader reader = reader(own(ArrowTable.share(twins, null, pool)));
        assertThat(reader.loadNextBatch()).isTrue();
        assertThat(objects(reader.getVectorSchemaRoot())).hasToString("[[left, right]]");
        TransferPair transfer = reader.getVectorSchemaRoot().getVector(1).getTransferPair(allocator);
        transfer.transfer();
        FieldVector kept = own((FieldVector) transfer.getTo());
        assertThat(reader.loadNextBatch()).isFalse();
        assertThat(reader.loadNextBatch()).isFalse();
        reader.close();
        pool.close();
        assertThat(pool.usedBytes()).isPositive();
        assertThat(kept.getObject(0)).hasToString("right");
        assertFails(ErrorCode.CLOSED, "closed", reader::loadNextBatch);
        assertFails(ErrorCode.CLOSED, "closed", reader::getVectorSchemaRoot);
    }

    @Test
    void closeEndsAnotherThreadsWait() throws Exception {
        Schema schema = Schema.of(new Field("n", PrimitiveType.BIGINT));
        CountDownLatch waiting = new CountDownLatch(1);
        Source idle = _ -> new Source.Scan() {
            @Override
            public int parallelism() {
                return 1;
            }

            @Override
            public Source.Reader open(int task, Runnable wake) {
                waiting.countDown();
                return _ -> Pull.Pause.BLOCKED;
            }
        };
        Pipeline<ArrowBlock> pipeline =
                new Pipeline<>(idle, List.of(), new ArrowSink(schema), Pipeline.Delivery.ORDERED);
        AtomicInteger closes = new AtomicInteger();
        ResultReader reader = new ResultReader(
                schema,
                Results.start(new Resources(workers, pool, 10), pipeline, null),
                allocator,
                closes::incrementAndGet);
        FutureTask<Boolean> load = new FutureTask<>(reader::loadNextBatch);
        new Thread(load).start();
        waiting.await();
        reader.close();
        reader.close();
        assertThatThrownBy(load::get).cause().isInstanceOf(GatunException.class).hasMessage("the result is closed");
        assertThat(closes).hasValue(1);
    }

    @Test
    void aBatchThatTheAllocatorRefusesEndsTheQuery() throws IOException {
        batchRows = 4096;
        ArrowTable table = own(ArrowTable.share(numbers(0, 10_000), null, pool));
        try (BufferAllocator small = allocator.newChildAllocator("small", 0, 1000);
                ResultReader reader = new ResultReader(table.schema(), start(table, List.of(0)), small, () -> {})) {
            assertFails(ErrorCode.OUT_OF_MEMORY, "Arrow allocator", reader::loadNextBatch);
            assertFails(ErrorCode.OUT_OF_MEMORY, "Arrow allocator", reader::loadNextBatch);
        }
    }

    @Test
    void runningOutOfMemoryAnywhereLeaksNothing() throws IOException {
        VectorSchemaRoot root = own(AllTypes.random(300, 4, allocator));
        Path file = file(written(own(ArrowTable.share(root, null, pool)), true, Compression.LZ4));
        int failures = 0;
        int rounds = 0;
        for (long limit = 1000; limit < 3_000_000; limit += limit / 6, rounds++) {
            try (MemoryPool small = new MemoryPool(limit);
                    IpcFiles limited = new IpcFiles(small)) {
                TableSource table = limited.open(file);
                Pipeline<ArrowBlock> pipeline = new Pipeline<>(
                        table.scan(flatColumns(table)),
                        List.of(),
                        new ArrowSink(table.schema()),
                        Pipeline.Delivery.ORDERED);
                try {
                    ArrowTable.of(root, null, small).close();
                    assertThat(rows(Results.start(new Resources(workers, small, 50), pipeline, null), 0))
                            .hasSize(300);
                } catch (GatunException failure) {
                    assertThat(failure.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
                    failures++;
                }
                assertThat(small.usedBytes()).isZero();
            }
        }
        assertThat(failures).isBetween(5, rounds - 1);
    }

    private ArrowBlock onlyBlock(TableSource table) {
        try (Results<ArrowBlock> results = start(table, flatColumns(table))) {
            return results.next();
        }
    }

    private List<Integer> blockSizes(TableSource table) {
        List<Integer> sizes = new ArrayList<>();
        try (Results<ArrowBlock> results = start(table, flatColumns(table))) {
            for (ArrowBlock block = results.next(); block != null; block = results.next()) {
                sizes.add(block.rows());
                block.release();
            }
        }
        return sizes;
    }
}
