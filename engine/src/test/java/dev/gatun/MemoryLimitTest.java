package dev.gatun;

import static dev.gatun.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MemoryLimitTest extends EngineFixture {
    @Test
    void anyLimitGivesTheAnswerOrOutOfMemory() {
        String table = "(SELECT n, 'a text that is long ' || n % 700 AS text FROM range(3000) AS t(n))";
        for (String query : List.of(
                "SELECT text, sum(n) FROM " + table + " GROUP BY text ORDER BY text",
                "SELECT upper(text) FROM " + table + " WHERE n % 7 = 0 LIMIT 9")) {
            List<String> expected = rows(db.sql(query));
            int answers = 0;
            for (long limit = 64_000; limit < 8_000_000; limit += limit / 3) {
                Gatun small = open(Gatun.builder().memoryLimit(limit));
                try {
                    assertThat(rows(small.sql(query))).isEqualTo(expected);
                    answers++;
                } catch (GatunException failure) {
                    assertThat(failure.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
                }
                assertIdleAndUsable(small);
            }
            assertThat(answers).isPositive();
        }
    }

    @Test
    void moreThreadsDoNotMakeAQueryRunOut() {
        Gatun small = open(Gatun.builder().threads(16).memoryLimit("32MB"));
        DataFrame groups = small.sql("SELECT n % 50000, sum(n), max(n) FROM range(1500000) AS t(n) GROUP BY 1");
        assertThat(groups.execute()).isEqualTo(50_000);
    }

    @Test
    void topRowsDoNotKeepEveryLongString(@TempDir Path folder) {
        Path file = folder.resolve("long.arrow");
        db.sql("SELECT n, repeat('x', 1000000) || n AS text FROM range(80) AS t(n)")
                .writeArrow(file);
        DataFrame last = open(Gatun.builder().memoryLimit("47MB")).sql("FROM '" + file + "' ORDER BY n DESC LIMIT 1");
        assertThat(rows(last)).containsExactly("79|" + "x".repeat(1_000_000) + 79);
    }

    @Test
    void largeConstantsCountAgainstTheLimit() {
        Gatun small = open(Gatun.builder().memoryLimit("8MB"));
        for (String query : List.of("SELECT strlen(%s)", "VALUES (strlen(%s))")) {
            assertFails(
                    ErrorCode.OUT_OF_MEMORY,
                    "memory limit",
                    small.sql(query.formatted("repeat('x', 20000000)"))::execute);
            assertThat(rows(small.sql(query.formatted("repeat('x', 2000000)")))).containsExactly("2000000");
        }
        assertIdleAndUsable(small);
    }

    @Test
    void aChainTooDeepForTheStackIsRefused() throws InterruptedException, ExecutionException {
        Gatun serial = open(Gatun.builder().threads(1));
        DataFrame frame = serial.sql("FROM range(10) AS t(n)");
        for (int step = 0; step < 300; step++) {
            Expr sum = col("n");
            for (int term = 0; term < 100; term++) {
                sum = sum.plus(1);
            }
            frame = frame.withColumn("n", sum);
        }
        DataFrame deep = frame;
        FutureTask<Void> check =
                new FutureTask<>(() -> assertFails(ErrorCode.LIMIT_EXCEEDED, "too deeply", deep::execute), null);
        Thread.ofPlatform().stackSize(1 << 20).start(check);
        check.get();
        assertIdleAndUsable(serial);
    }
}
