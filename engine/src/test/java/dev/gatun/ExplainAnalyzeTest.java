package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What EXPLAIN ANALYZE says that a query did. */
class ExplainAnalyzeTest extends EngineFixture {

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "n; a direct array",
                "n * 1000; for a merge join",
                "-n * 1000; a hash table",
                "n::VARCHAR; a hash table"
            })
    void theIndexSuitsTheKeys(String key, String method) {
        db.sql("CREATE TABLE facts AS SELECT " + key + " AS k FROM range(200000) AS t(n)");
        db.sql("CREATE TABLE names AS SELECT " + key + " AS k FROM range(0, 200000, 10) AS t(n)");

        List<String> lines = analyze("SELECT count(*) FROM facts JOIN names USING (k)");

        assertThat(line(lines, "Build")).contains("Build " + method);
        assertThat(rows(lines, "Join (inner)")).isEqualTo(20_000);
        assertThat(rows(lines, "Filter by join keys")).isBetween(20_000L, 25_000L);
    }

    @Test
    void aJoinsRangeAndATopNsThresholdSkipChunks() {
        db.sql("CREATE TABLE facts AS SELECT n FROM range(3000000) AS t(n)");

        assertThat(rows(analyze("SELECT * FROM facts JOIN (VALUES (7), (9)) AS v(n) USING (n)"), "Scan facts"))
                .isBetween(2L, 300_000L);
        assertThat(rows(analyze("SELECT * FROM facts ORDER BY n LIMIT 3"), "Scan facts"))
                .isBetween(3L, 1_500_000L);
    }

    @Test
    void aQueryReadTwiceIsComputedOnce() {
        List<String> lines = analyze("""
                WITH sums AS (SELECT n % 10 AS k, sum(n) AS total FROM range(1000) AS t(n) GROUP BY k)
                SELECT k FROM sums WHERE total = (SELECT max(total) FROM sums)""");

        assertThat(rows(lines, "Scan range")).isEqualTo(1000);
        assertThat(rows(lines, "Compute sums once")).isEqualTo(10);
    }

    @Test
    void eachStepHasFiguresAndEachExchangeItsTraffic() {
        List<String> lines = analyze("SELECT n FROM range(500000) AS t(n) WHERE n % 2 = 0");

        assertThat(lines.getFirst()).matches(" *rows +estimate +time +memory +step");
        assertThat(line(lines, "Scan range")).matches(" *500,000 +500,000 +[0-9.]+ ms +[1-9][0-9]* KB +Scan.*");
        assertThat(line(lines, "Gather"))
                .matches(" *250,000 .*rings 3, batches [1-9]\\d+, stalls \\d+ full and \\d+ empty, wake-ups \\d+]");
    }

    private List<String> analyze(String query) {
        return db.sql("EXPLAIN ANALYZE " + query).toList(String.class);
    }

    private static String line(List<String> lines, String step) {
        assertThat(lines).filteredOn(line -> line.contains(step)).hasSize(1);
        return lines.stream().filter(line -> line.contains(step)).findFirst().orElseThrow();
    }

    private static long rows(List<String> lines, String step) {
        return Long.parseLong(line(lines, step).strip().replaceAll(" .*|,", ""));
    }
}
