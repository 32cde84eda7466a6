package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What COPY writes as CSV reads back as the same values, with no options. */
class CsvRoundTripTest {
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            " a",
            "a ",
            "1",
            "00501",
            "1.5",
            "1,5",
            "1,234.50",
            "(5)",
            "true",
            "NaN",
            "2024-01-31",
            "01/02/2024",
            "Jan 5 2024",
            "Wednesday 5 June 2024",
            "9:30",
            "a,b",
            "a;b",
            "a\tb",
            "\"",
            "\\\"",
            "a\nb",
            "\r",
            "a\\x00",
            "NULL",
            "# a: b",
            "sep=;",
            "é\u00A0",
            "plain");

    @TempDir
    Path folder;

    @Test
    void everyKindOfValue() {
        try (Gatun db = Gatun.open()) {
            check(db, """
                    SELECT n::BIGINT AS n, d::DOUBLE AS d, e::DECIMAL(38,4) AS e, b::BOOLEAN AS b, x::BLOB AS x,
                        day::DATE AS day, t::TIME AS t, ts::TIMESTAMP AS ts, ts::TIMESTAMPTZ AS tz
                    FROM (VALUES
                        ('-9223372036854775808', 'nan', '12345678901234567890.1234', 'true', 'a,\\x00', '0001-01-01 (BC)',
                            '24:00:00', '2024-02-29 23:59:59.999999'),
                        (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
                        ('0', '5e-324', '-0.0001', 'false', '\\xFF', 'infinity', '00:00:00.5', '-infinity'),
                        ('7', '1.7976931348623157e308', '1', NULL, '', '12345-06-07', NULL, '1600-01-01'),
                        ('7', '0.30000000000000004', '1', NULL, ' ', '2024-01-31', NULL, NULL)
                    ) AS v(n, d, e, b, x, day, t, ts)""");
            check(db, "SELECT n::BIGINT AS n FROM (VALUES (NULL), (1), (NULL), (NULL)) AS v(n)");
        }
    }

    @Test
    void textThatLooksLikeSomethingElse() {
        try (Gatun db = Gatun.open()) {
            for (String text : TEXTS) {
                check(db, "SELECT * FROM (VALUES (?::VARCHAR), (NULL)) AS v(t)", text);
                check(db, "SELECT * FROM (VALUES (?::VARCHAR, ?::VARCHAR), (NULL, NULL)) AS v(s, t)", text, text);
                check(db, "SELECT 1::BIGINT AS n, ?::VARCHAR AS t", text);
            }
        }
    }

    private void check(Gatun db, String query, Object... parameters) {
        Path file = folder.resolve("out.csv");
        rows(db.sql("COPY (" + query + ") TO '" + file + "'", parameters));
        DataFrame given = db.sql(query, parameters);
        assertThat(rows(db.read(file))).as("%s", List.of(parameters)).isEqualTo(rows(given));
        assertThat(db.read(file).schema().types())
                .as("%s", List.of(parameters))
                .isEqualTo(given.schema().types());
    }

    private static List<String> rows(DataFrame frame) {
        List<String> cells = new ArrayList<>(frame.schema().names());
        try (RowCursor cursor = frame.textCursor()) {
            while (cursor.next()) {
                IntStream.range(0, cursor.schema().size()).forEach(column -> cells.add(cursor.getString(column)));
            }
        }
        return cells;
    }
}
