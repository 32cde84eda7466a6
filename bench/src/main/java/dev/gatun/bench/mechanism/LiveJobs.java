package dev.gatun.bench.mechanism;

import dev.gatun.Appender;
import dev.gatun.Gatun;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Small appends and point lookups, through each engine's Java API. */
final class LiveJobs {
    private static final int APPENDERS = 8;
    private static final int APPENDS = 1000;
    private static final int ROWS_PER_APPEND = 100;
    private static final int KEYS = 10_000_000;
    private static final int LOOKUPS = 2000;
    private static final String[] KINDS = {"view", "click", "add to basket", "purchase"};
    private static final String EVENTS =
            "CREATE OR REPLACE TABLE events (id BIGINT, device BIGINT, reading DOUBLE, kind VARCHAR)";
    private static final String SCAN = "SELECT sum(device)::BIGINT FROM %s WHERE kind <> 'view' AND reading >= 0";
    private static final String LOOKUP = "SELECT n FROM keyed WHERE k = ?";

    private final Session session;
    private final Gatun gatun;
    private final DuckDBConnection duckDb;

    private LiveJobs(Session session, Gatun gatun, DuckDBConnection duckDb) {
        this.session = session;
        this.gatun = gatun;
        this.duckDb = duckDb;
    }

    static void measure(Session session) throws Exception {
        try (Gatun gatun = Gatun.builder().threads(session.threads()).open();
                DuckDBConnection duckDb = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
                Crew crew = new Crew()) {
            LiveJobs jobs = new LiveJobs(session, gatun, duckDb);
            jobs.execute("SET threads = " + session.threads());
            if (session.wants("appends")) {
                jobs.appends(crew);
            }
            if (session.wants("lookups")) {
                jobs.lookups();
            }
        }
    }

    private void appends(Crew crew) throws Exception {
        int appends = session.scaled(APPENDS);
        Rivals rivals = new Rivals(session, "appends");
        rivals.add("Gatun", () -> gatun.sql(EVENTS), () -> {
            crew.run(APPENDERS, member -> appendToGatun(member, appends), () -> true);
            return answer(SCAN.formatted("events"));
        });
        int peer = rivals.add("DuckDB", () -> execute(EVENTS), () -> {
            crew.run(APPENDERS, member -> appendToDuckDb(member, appends), () -> true);
            try (PreparedStatement scan = duckDb.prepareStatement(SCAN.formatted("events"))) {
                return answer(scan);
            }
        });
        if (rivals.race("%d threads that each flush %d rows %,d times, and one scan"
                .formatted(APPENDERS, ROWS_PER_APPEND, appends))) {
            judge(rivals.ratio(peer), 3);
            gatun.sql("CREATE TABLE loaded AS FROM events");
            Rivals scans = new Rivals(session, "appends");
            scans.add("the table that they made", () -> answer(SCAN.formatted("events")));
            scans.add("its rows loaded at once", () -> answer(SCAN.formatted("loaded")));
            scans.race("a scan afterwards");
        }
    }

    private void appendToGatun(long member, int appends) {
        try (Appender appender = gatun.appender("events")) {
            for (long row = 1; row <= (long) appends * ROWS_PER_APPEND; row++) {
                appender.add(row * APPENDERS + member)
                        .add(row % 1000)
                        .add(row * 0.5)
                        .add(kind(row))
                        .endRow();
                if (row % ROWS_PER_APPEND == 0) {
                    appender.flush();
                }
            }
        }
    }

    private void appendToDuckDb(long member, int appends) {
        try (DuckDBConnection own = duckDb.duplicate();
                DuckDBAppender appender = own.createAppender("events")) {
            for (long row = 1; row <= (long) appends * ROWS_PER_APPEND; row++) {
                appender.beginRow()
                        .append(row * APPENDERS + member)
                        .append(row % 1000)
                        .append(row * 0.5)
                        .append(kind(row))
                        .endRow();
                if (row % ROWS_PER_APPEND == 0) {
                    appender.flush();
                }
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private void lookups() throws Exception {
        int keys = session.scaled(KEYS);
        for (String statement : List.of(
                "CREATE TABLE keyed AS SELECT n * 1000003 %% %d AS k, n FROM range(%<d) AS r(n)".formatted(keys),
                "CREATE INDEX by_key ON keyed (k)")) {
            gatun.sql(statement);
            execute(statement);
        }
        long[] sought =
                new SplittableRandom(1).longs(session.scaled(LOOKUPS), 0, keys).toArray();
        try (PreparedStatement prepared = duckDb.prepareStatement(LOOKUP)) {
            Rivals rivals = new Rivals(session, "lookups");
            rivals.add(
                    "Gatun",
                    () -> Arrays.stream(sought).map(key -> answer(LOOKUP, key)).sum());
            int peer = rivals.add("DuckDB", () -> {
                long sum = 0;
                for (long key : sought) {
                    prepared.setLong(1, key);
                    sum += answer(prepared);
                }
                return sum;
            });
            if (rivals.race("%,d lookups of different keys among %,d, by an index".formatted(sought.length, keys))) {
                judge(rivals.ratio(peer), 5);
            }
        }
    }

    private void judge(double ratio, int goal) {
        session.report().line("ratio %.2fx; goal %dx: %s", ratio, goal, Report.verdict(ratio >= goal));
    }

    private static String kind(long row) {
        return KINDS[(int) (row % KINDS.length)];
    }

    private long answer(String query, Object... parameters) {
        return gatun.sql(query, parameters).toList(Long.class).getFirst();
    }

    private static long answer(PreparedStatement query) throws SQLException {
        try (ResultSet rows = query.executeQuery()) {
            rows.next();
            return rows.getLong(1);
        }
    }

    private void execute(String sql) throws SQLException {
        try (PreparedStatement statement = duckDb.prepareStatement(sql)) {
            statement.execute();
        }
    }
}
