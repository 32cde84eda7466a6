package dev.gatun.bench.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.bench.data.DataFolder;
import dev.gatun.bench.data.Tpch;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gives Gatun another query than DuckDB, which is how a wrong answer looks to the benchmark. */
class WorkloadTest {
    @TempDir
    static Path data;

    private final StringWriter output = new StringWriter();

    @Test
    void catchesAWrongTpchAnswer() throws Exception {
        String sql = Tpch.statements(6).getLast();
        assertThat(run(sql, sql.replace("< 24", "<= 24"), true)).isEqualTo(1);
        assertThat(output.toString()).contains("FAILED query: answers differ").doesNotContain("geomean");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            n                | CASE WHEN n = 777 THEN 0 ELSE n END
            n % 777          | nullif(n % 777, 0)
            n * 0.01         | n * 0.01 + CASE WHEN n = 777 THEN 0.01 ELSE 0 END
            n::VARCHAR       | CASE WHEN n = 777 THEN '778' ELSE n::VARCHAR END
            n, n / 3         | n, n / 3 + CASE WHEN n = 777 THEN 0.001 ELSE 0 END
            n, n / 3         | n, CASE WHEN n = 777 THEN 'nan'::DOUBLE ELSE n / 3 END
            n, n / 3         | n, (20001 - n) / 3
            n, 20001 - n     | n, n
            """)
    void catchesWrongValuesAmongMany(String right, String wrong) throws Exception {
        assertThat(run(series(right), series(wrong), false)).isEqualTo(1);
        assertThat(output.toString()).contains("answers differ");
    }

    @Test
    void orderCountsOnlyWhereItIsAskedFor() throws Exception {
        assertThat(run(series("n"), series("20001 - n"), false)).isZero();
        assertThat(run(series("n"), series("20001 - n"), true)).isEqualTo(1);
    }

    @Test
    void refusesToVouchForUnorderedDoublesAlone() throws Exception {
        assertThat(run(series("n / 3"), series("n / 3"), false)).isEqualTo(1);
        assertThat(output.toString()).contains("cannot check rows");
    }

    @Test
    void allowsRoundingInDoubles() throws Exception {
        assertThat(run(series("n, n / 3"), series("n, n * (1 / 3)"), true)).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FROM t ORDER BY f(a) DESC LIMIT 5 | FROM t ORDER BY f(a) DESC, 1, 2 LIMIT 5
            FROM t ORDER BY a                 | FROM t ORDER BY a, 1, 2
            FROM (FROM t ORDER BY a LIMIT 5)  | FROM (FROM t ORDER BY a LIMIT 5) ORDER BY 1, 2
            """)
    void breaksTiesAfterTheQuerysOwnKeys(String tied, String settled) {
        assertThat(Query.tied("query", tied).withoutTies(2).sql()).isEqualTo(settled);
    }

    private static String series(String columns) {
        return "SELECT " + columns + " FROM generate_series(1, 20000) AS t(n)";
    }

    private int run(String forDuckDb, String forGatun, boolean ordered) throws Exception {
        Report report = new Report(new PrintWriter(output));
        Stopwatch stopwatch = new Stopwatch(Duration.ZERO, Duration.ZERO);
        Session session = new Session(2, 0.01, Pattern.compile(""), false, new DataFolder(data), stopwatch, report);
        Query query = new Query(
                "query", List.of(), forDuckDb, ordered ? Query.Order.FIXED : Query.Order.ANY, db -> db.sql(forGatun));
        new Workload("test", List.of(TpchSuite.lineitem(session)), List.of(query), List.of()).run(session);
        return report.finish();
    }
}
