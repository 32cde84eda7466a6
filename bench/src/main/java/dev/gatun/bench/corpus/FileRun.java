package dev.gatun.bench.corpus;

import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.bench.corpus.Tally.Verdict;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file's tables in both engines, each on the caller's thread, and the verdicts on its queries. */
final class FileRun implements AutoCloseable {
    private static final int MOST_TEXT = 300;

    private final String name;
    private final Gatun gatun =
            Gatun.builder().threads(1).timeout(Duration.ofMinutes(1)).open();
    private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:;threads=1");
    private final Tally tally = new Tally();
    private final List<String> findings = new ArrayList<>();

    FileRun(String name) throws SQLException {
        this.name = name;
    }

    void run(CorpusFiles.Entry entry) throws SQLException {
        if (entry.isQuery()) {
            tally.add(judge(entry));
        } else {
            gatun.sql(entry.sql());
            try (Statement statement = duckDb.createStatement()) {
                statement.execute(entry.sql());
            }
        }
    }

    Tally tally() {
        return tally;
    }

    /** A line for each query that was wrong, or that Gatun alone refused. */
    List<String> findings() {
        return findings;
    }

    @Override
    public void close() throws SQLException {
        gatun.close();
        duckDb.close();
    }

    private Verdict judge(CorpusFiles.Entry query) {
        Reply ours = askGatun(query.sql());
        if (ours instanceof Reply.Rows rows && rows.areExpectedBy(query)) {
            return Verdict.PASSED;
        }
        Reply theirs = askDuckDb(query.sql());
        Verdict verdict = switch (ours) {
            case Reply.Rows rows
            when theirs instanceof Reply.Rows other && rows.exactValues(query).equals(other.exactValues(query)) ->
                Verdict.AGREED;
            case Reply.Refusal _ -> theirs instanceof Reply.Rows ? Verdict.REFUSED : Verdict.BOTH_REFUSED;
            default -> Verdict.WRONG;
        };
        if (verdict == Verdict.REFUSED || verdict == Verdict.WRONG) {
            findings.add("%s %s:%d %s | SQLite: %s | Gatun: %s | DuckDB: %s"
                    .formatted(
                            verdict,
                            name,
                            query.line(),
                            query.sql().replaceAll("\\s+", " "),
                            brief(query.expected()),
                            show(ours, query),
                            show(theirs, query)));
        }
        return verdict;
    }

    private Reply askGatun(String sql) {
        try (RowCursor cursor = gatun.sql(sql).cursor()) {
            List<@Nullable Object[]> rows = new ArrayList<>();
            while (cursor.next()) {
                @Nullable Object[] row = new Object[cursor.schema().size()];
                for (int column = 0; column < row.length; column++) {
                    row[column] = cursor.getObject(column);
                }
                rows.add(row);
            }
            return new Reply.Rows(rows);
        } catch (RuntimeException e) {
            return e instanceof GatunException refusal && refusal.code() != ErrorCode.INTERNAL
                    ? new Reply.Refusal(refusal.code() + " " + refusal.getMessage())
                    : new Reply.Crash(e.toString());
        }
    }

    private Reply askDuckDb(String sql) {
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<@Nullable Object[]> rows = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                @Nullable Object[] row = new Object[width];
                for (int column = 0; column < width; column++) {
                    row[column] = result.getObject(column + 1);
                }
                rows.add(row);
            }
            return new Reply.Rows(rows);
        } catch (SQLException e) {
            return new Reply.Refusal(String.valueOf(e.getMessage()));
        }
    }

    private static String show(Reply reply, CorpusFiles.Entry query) {
        return brief(reply instanceof Reply.Rows rows ? rows.exactValues(query) : reply);
    }

    private static String brief(Object value) {
        String text = value.toString().replaceAll("\\s+", " ");
        return text.length() > MOST_TEXT ? text.substring(0, MOST_TEXT) + "..." : text;
    }
}
