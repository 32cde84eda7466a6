package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recursion without an end is stopped by whatever stops a query, and leaves nothing behind. */
class RecursionTest {
    private static final String STREAMING = "SELECT n + 1 FROM t";
    private static final String WHOLE_ROUNDS = "SELECT max(n) + 1 FROM t JOIN range(2) AS r(i) ON i = n % 2";
    private static final String PARALLEL = "SELECT DISTINCT (n + i) % 5000 FROM t, range(1, 9) AS r(i)";

    @ParameterizedTest
    @ValueSource(strings = {STREAMING, WHOLE_ROUNDS, PARALLEL})
    void timeout(String step) {
        try (Gatun db = Gatun.builder()
                .threads(3)
                .batchRows(16)
                .timeout(Duration.ofMillis(150))
                .open()) {
            assertStops(db, endless("UNION ALL", step) + " SELECT count(*) FROM t", ErrorCode.TIMEOUT);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UNION", "UNION ALL"})
    void memoryLimit(String union) {
        try (Gatun db = Gatun.builder().threads(2).memoryLimit("8MB").open()) {
            String step = "SELECT 4 * n + i FROM t, range(4) AS r(i)";
            assertStops(db, endless(union, step) + " SELECT count(*) FROM t", ErrorCode.OUT_OF_MEMORY);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {STREAMING, WHOLE_ROUNDS, PARALLEL})
    void limit(String step) {
        try (Gatun db = Gatun.builder().threads(3).batchRows(16).open()) {
            assertThat(db.sql(endless("UNION ALL", step) + " FROM t LIMIT 1500").execute())
                    .isEqualTo(1500);
            assertThat(db.memoryUsed()).isZero();
        }
    }

    private static String endless(String union, String step) {
        return "WITH RECURSIVE t(n) AS (SELECT 1::BIGINT " + union + " " + step + ")";
    }

    private static void assertStops(Gatun db, String sql, ErrorCode code) {
        assertThatExceptionOfType(GatunException.class)
                .isThrownBy(db.sql(sql)::execute)
                .extracting(GatunException::code)
                .isEqualTo(code);
        assertThat(db.memoryUsed()).isZero();
    }
}
