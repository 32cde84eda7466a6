package dev.gatun.typing;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares outcomes with DuckDB's in one time zone. Closing it reports every difference that was not expected. */
final class Oracle implements AutoCloseable {
    private final Connection connection;
    private final TypeRules rules;
    private final List<Pattern> expected = new ArrayList<>();
    private final List<String> differences = new ArrayList<>();
    private int answered;

    Oracle(String zone) throws SQLException {
        rules = new TypeRules(ZoneId.of(zone), Instant.EPOCH);
        connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false; SET threads = 1; PRAGMA disable_optimizer");
            statement.execute("SET TimeZone = '" + zone + "'");
        }
    }

    /** A documented difference, as a pattern to find in {@code SQL => ours <> DuckDB's}. */
    void allow(String difference) {
        expected.add(Pattern.compile(difference));
    }

    void check(Sample sample) {
        String ours = sample.outcome(rules);
        String theirs = ask(sample.sql());
        answered += theirs.equals("error") ? 0 : 1;
        // DuckDB drops the type of some results that it knows to be null.
        boolean same = theirs.equals("\"NULL\" null") ? ours.endsWith(" null") : ours.equals(theirs);
        String line = sample.sql() + " => " + ours + " <> " + theirs;
        if (!same && expected.stream().noneMatch(each -> each.matcher(line).find())) {
            differences.add(line);
        }
    }

    /** Calls each of the functions, named with spaces between, on every combination of the arguments. */
    @SafeVarargs
    final void checkCalls(String names, List<Sample>... choices) {
        List<List<Sample>> calls = List.of(List.of());
        for (List<Sample> choice : choices) {
            calls = calls.stream()
                    .flatMap(call -> choice.stream()
                            .map(next -> Stream.concat(call.stream(), Stream.of(next))
                                    .toList()))
                    .toList();
        }
        for (String name : names.split(" ", -1)) {
            calls.forEach(call -> check(Sample.call(name, call.toArray(Sample[]::new))));
        }
    }

    private String ask(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT typeof(x), x::VARCHAR FROM (SELECT " + sql + " AS x)")) {
            row.next();
            String type = row.getString(1).replace("HUGEINT", "DECIMAL(38,0)").replace(" WITH TIME ZONE", "TZ");
            return type + " " + String.valueOf(row.getString(2)).replace("-nan", "nan");
        } catch (SQLException _) {
            return "error";
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        assertThat(answered).as("expressions that DuckDB answered").isPositive();
        assertThat(String.join("\n", differences)).isEmpty();
    }
}
