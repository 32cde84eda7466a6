package dev.gatun.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.GatunException;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlParserTest {
    @Test
    void splitsOnlyAtSemicolonsOutsideQuotesAndComments() {
        assertThat(SqlParser.split(
                        "SELECT ';', \"a;b\", $$;$$ /* ; /* ; */ ; */; ; -- ;\nSELECT '🐢';SELECT 3; -- end"))
                .extracting(SqlText::text)
                .containsExactly("SELECT ';', \"a;b\", $$;$$ /* ; /* ; */ ; */", " -- ;\nSELECT '🐢'", "SELECT 3");
        assertThat(SqlParser.split("")).isEmpty();
    }

    @Test
    void aBadStatementFailsAloneAtItsPlaceInTheScript() {
        List<SqlText> parts = SqlParser.split("SELECT 1;\nSELECT 2; SELECT # 3;\nSELECT 4");

        assertThat(parts).hasSize(4);
        assertThatThrownBy(() -> SqlParser.parse(parts.get(2)))
                .hasMessage("syntax error near \"#\" at line 2, column 18");
        assertThat(SqlParser.parse(parts.get(3))).isInstanceOf(Statement.Query.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/* SELECT 2; SELECT 3", "SELECT 'a; SELECT 3", "SELECT \"a; SELECT 3"})
    void whatIsNeverClosedIsAnErrorAndNotDropped(String rest) {
        List<SqlText> parts = SqlParser.split("SELECT 1; " + rest);

        assertThat(parts).hasSize(2);
        assertThatThrownBy(() -> SqlParser.parse(parts.getLast())).hasMessageContaining("never closed");
    }

    @Test
    void readsTheOptionsOfCopy() {
        Statement copy = SqlParser.parse("COPY t TO 'it''s.arrow' (FORMAT arrow, Compression 'ZSTD', header)");

        assertThat(copy)
                .isEqualTo(new Statement.Copy(
                        new Relation.Table("t", new Position(1, 6)),
                        "it's.arrow",
                        Map.of("format", "arrow", "compression", "ZSTD", "header", "true"),
                        new Position(1, 11)));
    }

    @Test
    void anySequenceOfTokensParsesOrFailsWithAPosition() {
        String[] words = """
                SELECT FROM WHERE GROUP BY ORDER LIMIT OFFSET AS ( ) ( ) , , . * + - :: = a t 1 'x' ? NOT AND OR IN IS \
                NULL BETWEEN LIKE CASE WHEN THEN END CAST INTERVAL day TRIM SUBSTRING FOR VALUES WITH ALL DISTINCT \
                FILTER int "" COPY TO OVER ROWS PRECEDING WINDOW QUALIFY EXCLUDE [ ] : ~ & lambda ROLLUP ON""".split(" ", -1);
        Random random = new Random(2);
        int parsed = 0;
        for (int attempt = 0; attempt < 20_000; attempt++) {
            String sql = random.ints(random.nextInt(8), 0, words.length)
                    .mapToObj(index -> words[index])
                    .collect(Collectors.joining(" ", "SELECT ", ""));
            try {
                SqlParser.parse(sql);
                parsed++;
            } catch (GatunException failure) {
                assertThat(failure).as(sql).hasMessageContaining(" at line 1, column ");
            }
        }
        assertThat(parsed).isGreaterThan(100);
    }
}
