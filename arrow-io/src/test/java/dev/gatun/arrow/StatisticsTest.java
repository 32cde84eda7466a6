package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.arrow.ipc.Compression;
import dev.gatun.column.Values;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Arrow inputs are sampled cheaply, once, and without failing or keeping native memory. */
class StatisticsTest extends ArrowTestBase {
    @ParameterizedTest
    @EnumSource(Compression.class)
    void aFileIsSampled(Compression compression) throws IOException {
        batchRows = 8192;
        Path file = file(written(own(ArrowTable.share(numbers(7, 1_000_000), null, pool)), true, compression));
        try (MemoryPool small = new MemoryPool(7 << 20);
                IpcFiles limited = new IpcFiles(small)) {
            Statistics statistics = limited.open(file).statistics().orElseThrow();
            assertThat(statistics.rows()).isEqualTo(1_000_000);
            assertThat(small.peakBytes()).isZero();
            assertThat(statistics.column(0)).isEqualTo(new ColumnStatistics(1_000_000, 0, 7, 1_000_006, true));
            assertThat(small.usedBytes()).isZero();
        }
    }

    @Test
    void statisticsLastAsLongAsTheVersionOfTheFile() throws Exception {
        Path file = file(writtenByArrow(numbers(0, 5), null, true, 1));
        TableSource table = files.open(file);
        // Until the file system's clock has moved on, a change would not show, and nothing is kept.
        while (!table.statistics().equals(table.statistics())) {
            Thread.sleep(10);
        }
        assertThat(table.statistics().orElseThrow().column(0).distinct()).isEqualTo(5);
        Files.write(file, writtenByArrow(numbers(0, 9), null, true, 2));
        assertThat(table.statistics().orElseThrow().column(0)).isEqualTo(new ColumnStatistics(9, 0, 0, 8, false));
        Files.delete(file);
        assertThat(table.statistics()).isEmpty();
    }

    @Test
    void theSampleOfASmallTableHasItsValues() {
        ArrowTable table = own(ArrowTable.share(own(AllTypes.random(300, 1, allocator)), null, pool));
        TableSample sample = table.statistics().flatMap(Statistics::sample).orElseThrow();
        List<Integer> columns = flatColumns(table);
        List<List<Value>> sampled = new ArrayList<>();
        Optional<Integer> count = sample.count("all", (batch, _) -> {
            for (int row = 0; row < batch.size(); row++) {
                int index = row;
                sampled.add(columns.stream()
                        .map(column -> Values.read(batch.flat(column), index))
                        .toList());
            }
        });
        assertThat(count).hasValue(300);
        assertThat(sampled).isEqualTo(rows(table));
        assertThat(sample.count("all", (_, _) -> sampled.clear())).hasValue(300);
        assertThat(sampled).as("the count is remembered").isNotEmpty();
    }

    @Test
    void aCorruptColumnIsUnknown() {
        VarCharVector text = strings("a", "b", "c");
        text.setSafe(2, new byte[] {(byte) 0xFF});
        Statistics statistics = own(ArrowTable.share(VectorSchemaRoot.of(text), null, pool))
                .statistics()
                .orElseThrow();
        assertThat(statistics.column(0)).isEqualTo(ColumnStatistics.unknown(3));
        assertThat(statistics.sample().orElseThrow().count("read", (batch, _) -> batch.flat(0)))
                .isEmpty();
    }

    @Test
    void aClosedTableIsUnknown() {
        ArrowTable table = ArrowTable.of(numbers(0, 10), null, pool);
        Statistics statistics = table.statistics().orElseThrow();
        table.close();
        assertThat(statistics.column(0)).isEqualTo(ColumnStatistics.unknown(10));
    }

    @Test
    void aShortageOfMemoryIsNotRemembered() {
        try (MemoryPool small = new MemoryPool(1 << 20);
                ArrowTable table = ArrowTable.share(numbers(0, 10_000), null, small)) {
            Statistics statistics = table.statistics().orElseThrow();
            try (Scratch others = new Scratch(small)) {
                while (small.usedBytes() < small.limit() - 4096) {
                    others.allocate(1000);
                }
                assertThat(statistics.column(0).isSorted()).isFalse();
            }
            assertThat(statistics.column(0).isSorted()).isTrue();
        }
    }
}
