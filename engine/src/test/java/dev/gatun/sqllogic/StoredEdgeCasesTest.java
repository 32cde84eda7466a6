package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import dev.gatun.Store;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The edge cases keep their answers when their rows come from a table or a file instead of from the query's text. */
class StoredEdgeCasesTest {
    /** Which items of FROM are stored. */
    enum Items {
        /** Lists of values, and series of bearable length. */
        SOURCES("\\(VALUES|generate_series\\((?=\\d+, \\d{1,6}\\))"),
        /** Also the subqueries that compute the awkward values from them. */
        SUBQUERIES("\\(\\s*SELECT|\\(VALUES|generate_series\\(");

        private final Pattern start;

        Items(String start) {
            this.start = Pattern.compile("(?<=FROM |JOIN )(?:" + start + ")");
        }
    }

    private static final Script CASES = Script.read(Path.of("src/test/sql/edge_cases.test"));

    @TempDir
    Path folder;

    private int stored;

    static Stream<Arguments> settings() {
        return Arrays.stream(Store.values())
                .flatMap(store -> Arrays.stream(Items.values()).map(items -> Arguments.of(store, items)));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void keepTheirAnswers(Store store, Items items) throws SQLException {
        Gatun engine = Gatun.builder()
                .threads(3)
                .batchRows(items == Items.SOURCES ? 37 : 1000)
                .open();
        try (Database database = new Database.OfGatun(engine)) {
            for (Script.Entry entry : CASES.entries()) {
                String sql = withStoredItems(entry.sql(), items, store, engine);
                assertThat(SqlLogicTest.outcome(entry, sql, database, folder))
                        .as(sql)
                        .isEqualTo(entry.expected());
            }
        }
        assertThat(stored).isGreaterThan(CASES.entries().size());
    }

    private String withStoredItems(String sql, Items items, Store store, Gatun engine) {
        StringBuilder result = new StringBuilder();
        Matcher item = items.start.matcher(sql);
        int end = 0;
        while (item.find(end)) {
            result.append(sql, end, item.start());
            end = afterBrackets(sql, item.start());
            String query = "FROM " + sql.substring(item.start(), end);
            result.append(store.keep(engine, query, "stored" + stored++, folder));
        }
        return result + sql.substring(end);
    }

    private static int afterBrackets(String sql, int from) {
        int at = sql.indexOf('(', from) + 1;
        for (int depth = 1; depth > 0; at++) {
            depth += sql.charAt(at) == '(' ? 1 : sql.charAt(at) == ')' ? -1 : 0;
        }
        return at;
    }
}
