package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A top-N needs memory for the rows that it returns, whatever order they come in. */
final class TopNMemoryTest extends EngineFixture {
    @Test
    void wideRowsInTheWorstOrderFitASmallLimit(@TempDir Path folder) {
        String columns = IntStream.range(0, 200)
                .mapToObj(column -> "(n + %d)::DOUBLE AS c%d".formatted(column, column))
                .collect(Collectors.joining(", "));
        String wide = "SELECT " + columns + " FROM range(50000) AS t(n)";
        Path file = folder.resolve("wide.arrow");
        db.sql(wide).writeArrow(file);
        Gatun small = open(Gatun.builder().threads(2).memoryLimit("64MB"));
        for (String source : List.of("'" + file + "'", "(" + wide + ")")) {
            List<String> top = rows(small.sql("FROM " + source + " ORDER BY c0 DESC LIMIT 10"));
            assertThat(top).hasSize(10);
            assertThat(top.getFirst()).startsWith("49999.0|").endsWith("|50198.0");
            assertThat(top.getLast()).startsWith("49990.0|").endsWith("|50189.0");
        }
    }
}
