package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded files that DuckDB writes in its various ways. */
class ParquetWritersTest extends ParquetFixture {
    private static final List<String> VALUES = List.of(
            "h % 2 = 0",
            "(h % 255 - 127)::TINYINT",
            "(h % 65536)::USMALLINT",
            "(h * 4093 % 4294967296)::UINTEGER",
            "hash(h)",
            "(hash(h) >> 1)::BIGINT * (1 - h % 3)",
            "h % 50",
            "i // 3",
            "(h % 1000 / 8)::FLOAT",
            "(h / 16)::DOUBLE",
            "(h % 999 - 500)::DECIMAL(4, 1)",
            "(h - 500000)::DECIMAL(15, 2)",
            "(h - 500000)::DECIMAL(38, 20)",
            "DATE '1960-01-01' + (h % 9000)::INTEGER",
            "TIME '00:00' + INTERVAL (h) MILLISECONDS",
            "TIMESTAMP '1969-12-31' + INTERVAL (h) SECONDS",
            "(TIMESTAMP '2001-01-01' + INTERVAL (h) SECONDS)::TIMESTAMP_NS",
            "TIMESTAMPTZ '2001-01-01 00:00:00+00' + INTERVAL (h) SECONDS",
            "INTERVAL (h % 30) MONTHS + INTERVAL (h % 7) DAYS + INTERVAL (h) MILLISECONDS",
            "md5(h::VARCHAR)::UUID",
            "['a', 'b'][1 + h % 2]::ENUM('a', 'b')",
            "repeat('é', h % 9)",
            "repeat('x', h % 150) || h",
            "encode('b' || h)",
            "range(h % 4)",
            "[[h, NULL], NULL, []][1:h % 4]",
            "{a: nullif(h % 3, 0), b: CASE WHEN h % 5 > 0 THEN {c: 'c' || h, d: ['d', NULL][1:h % 3]} END}",
            "MAP {'k' || h % 3: [{x: h}], 'l': NULL}");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COMPRESSION snappy",
                "COMPRESSION zstd, PARQUET_VERSION v2, ROW_GROUP_SIZE 4096",
                "COMPRESSION gzip, DICTIONARY_SIZE_LIMIT 0",
                "COMPRESSION lz4, PARQUET_VERSION v2, DICTIONARY_SIZE_LIMIT 0",
                "COMPRESSION brotli, ROW_GROUP_SIZE 2048",
                "COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 100000"
            })
    void everyTypeIsReadWholeAndForFewRows(String options) throws SQLException {
        String columns = IntStream.range(0, VALUES.size())
                .mapToObj(index -> "CASE WHEN %s THEN %s END AS c%d"
                        .formatted(
                                List.of("true", "h % 11 > 1", "i % 2000 > 1200").get((index + options.length()) % 3),
                                VALUES.get(index),
                                index))
                .collect(Collectors.joining(", "));
        String file = "'" + folder.resolve("types.parquet") + "'";
        duck(
                "COPY (SELECT i, h, %s FROM (SELECT i, (hash(i + %d) %% 1000000)::BIGINT AS h FROM range(4500) t(i))) TO %s (%s)"
                        .formatted(columns, options.length(), file, options));
        for (String condition :
                List.of("true", "h % 5 = 0", "h % 97 = 0", "i + 0 > 4300", "c21 = 'éé'", "c6 IN (3, 60)")) {
            assertAsInDuck("SELECT * FROM " + file + " WHERE " + condition);
        }
    }

    @Test
    void oneRowGroupOfHugePagesIsSharedOut() throws SQLException, IOException {
        Path file = folder.resolve("huge.parquet");
        duck(
                "COPY (SELECT i, nullif(i % 7, 0) AS few, 'text ' || i AS text, range(i % 3) AS list FROM range(300000) t(i))"
                        + " TO '" + file + "' (ROW_GROUP_SIZE 1000000)");
        assertThat(duck("SELECT num_row_groups FROM parquet_file_metadata('" + file + "')"))
                .containsExactly("1");
        String query = "SELECT * FROM %s WHERE i %% 1009 = 0";
        assertAsInDuck(query.formatted("'" + file + "'"));
        try (var zip = zipped(file)) {
            db.register("zipped", zip.getPath("/file.parquet"));
            assertSameRows(rows(db.sql(query.formatted("zipped"))), query.formatted("'" + file + "'"));
        }
    }
}
