package dev.gatun.bench.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.bench.data.DataFolder;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every query of TPC-DS gives DuckDB's answer at a small scale. */
class TpcdsTest {
    private static final String LITERAL = "(?:'[^']*'|-?[\\d.]+)";

    /** A column compared with literals. Dates stay, since they keep the joins small. */
    private static final Pattern FILTER = Pattern.compile(("(?i)\\b((?:\\w+\\.)?(?!d_)[a-z]+_\\w+)\\s+"
                    + "(?:=\\s*%1$s|IN\\s*\\((?:%1$s[,\\s]*)+\\)|BETWEEN %1$s AND %1$s(?: \\+ \\d+)?)")
            .formatted(LITERAL));

    /** What else leaves no rows at this scale: the queries, a text of theirs, and what replaces it. */
    private static final List<String> OTHER_CHANGES = """
            q8            | > 10             | > 0
            q8            | 2) = substr(     | 2) <> substr(
            q16 q94 q95   | warehouse_sk <>  | warehouse_sk =
            q23a q23b     | count(*) > 4     | count(*) > 1
            q24a q24b     | s_zip = ca_zip   | s_zip <> ca_zip
            q31           | ca_county        | ca_state
            q38           | d_date FROM      | d_year FROM
            q39b          | cov > 1.5        | cov > 1
            q44           | ss_store_sk = 4  | ss_store_sk < 2
            q54           | ca_county =      | ca_county <>
            q58           | 0.9 *            | 0.001 *
            q58           | 1.1 *            | 1000 *
            q83           | d_date IN ('     | d_date NOT IN ('
            """.lines().toList();

    private final StringWriter output = new StringWriter();
    private final Report report = new Report(new PrintWriter(output));

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void allAgree(@TempDir Path data) throws Exception {
        Stopwatch unused = new Stopwatch(Duration.ZERO, Duration.ZERO);
        Workload workload = TpcdsSuite.workload(
                new Session(2, 0.01, Pattern.compile(""), false, new DataFolder(data), unused, report));
        List<String> empty = new ArrayList<>();
        try (Contender gatun = new GatunContender(2);
                Contender duckDb = new DuckDbContender(2, DuckDbContender.Storage.PLAIN)) {
            List<Contender> both = List.of(gatun, duckDb);
            workload.load(workload.queries(), both);
            for (Query query : workload.queries()) {
                // An empty answer shows little, so such a query is asked again with fewer filters.
                if (isEmpty(query, both) && isEmpty(loosened(query), both)) {
                    empty.add(query.name());
                }
            }
        }
        assertThat(report.finish()).as(output.toString()).isZero();
        assertThat(workload.queries()).hasSize(103);
        assertThat(empty).isEmpty();
    }

    private boolean isEmpty(Query query, List<Contender> both) throws IOException {
        return Workload.agreed(query, both, report).filter(Answer::isBlank).isPresent();
    }

    private static Query loosened(Query query) {
        String sql = query.sql().replaceAll("\\s+", " ");
        for (String line : OTHER_CHANGES) {
            String[] change = line.split(" *\\| ", -1);
            if (List.of(change[0].split(" ", -1)).contains(query.name())) {
                sql = sql.replace(change[1], change[2]);
            }
        }
        return Query.tied(query.name() + " loosened", FILTER.matcher(sql).replaceAll("$1 IS NOT NULL"));
    }
}
