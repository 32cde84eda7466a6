package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import java.time.LocalDate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Scripts cannot pass values. */
class ParametersTest {
    @AutoClose
    private final Gatun db = Gatun.open();

    @Test
    void questionMarksCountInTheOrderWritten() {
        DataFrame query = db.sql("SELECT n * ? FROM range(?) AS r(n) WHERE n > ? OFFSET ? LIMIT ?", 10, 9, 2, 1, 3);

        assertThat(query.toList(Long.class)).containsExactly(40L, 50L, 60L);
    }

    @Test
    void aNumberedParameterCanRepeatAndBeAGroupingKey() {
        DataFrame query = db.sql("SELECT n % $2 + $1 FROM range(9) AS r(n) GROUP BY n % $2 ORDER BY 1", 100, 2);

        assertThat(query.toList(Long.class)).containsExactly(100L, 101L);
    }

    @Test
    void aParameterCanBeTheAmountOfAnInterval() {
        DataFrame query = db.sql("SELECT (? + INTERVAL ? DAY)::DATE", LocalDate.of(2020, 2, 28), 2);

        assertThat(query.toList(LocalDate.class)).containsExactly(LocalDate.of(2020, 3, 1));
    }

    @Test
    void theNumberOfValuesMustMatch() {
        assertThat(db.sql("WITH unused AS (SELECT ?) SELECT 7", 1).toList(Integer.class))
                .containsExactly(7);
        assertThatThrownBy(() -> db.sql("SELECT ?, ?", 1))
                .hasMessage("parameter 2 has no value at line 1, column 11. The query was given 1 value.");
        assertThatThrownBy(() -> db.sql("SELECT $1, $1", 1, 2))
                .hasMessage("the query has 1 parameter but was given 2 values");
    }
}
