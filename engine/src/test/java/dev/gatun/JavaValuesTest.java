package dev.gatun;

import static dev.gatun.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JavaValuesTest extends EngineFixture {
    private record Hidden(long tripCount, String zone, Integer missing) {}

    static Stream<Arguments> values() {
        return Stream.of(
                Arguments.of(true, "true"),
                Arguments.of(Byte.MIN_VALUE, "-128"),
                Arguments.of(Short.MIN_VALUE, "-32768"),
                Arguments.of(Integer.MIN_VALUE, "-2147483648"),
                Arguments.of(Long.MIN_VALUE, "-9223372036854775808"),
                Arguments.of(0.1f, "0.1"),
                Arguments.of(Double.NaN, "nan"),
                Arguments.of(new BigDecimal("-0.0012"), "-0.0012"),
                Arguments.of(new BigDecimal("-" + "9".repeat(30) + ".12345678"), "-" + "9".repeat(30) + ".12345678"),
                Arguments.of(BigInteger.TWO.pow(63), "9223372036854775808"),
                Arguments.of("'; DROP VIEW v; -- 東京 🚢", "'; DROP VIEW v; -- 東京 🚢"),
                Arguments.of("", ""),
                Arguments.of(new byte[] {0, 'a', -1}, "\\x00a\\xFF"),
                Arguments.of(LocalDate.of(1969, 7, 20), "1969-07-20"),
                Arguments.of(LocalTime.of(23, 59, 1, 5000), "23:59:01.000005"),
                Arguments.of(LocalTime.of(0, 0, 0, 1), "00:00:00.000000001"),
                Arguments.of(LocalDateTime.parse("1500-01-02T03:04:05.5"), "1500-01-02 03:04:05.5"),
                Arguments.of(LocalDateTime.parse("1969-12-31T23:59:59.999999999"), "1969-12-31 23:59:59.999999999"),
                Arguments.of(Instant.parse("2024-02-29T12:00:00Z"), "2024-02-29 12:00:00+00"),
                Arguments.of(OffsetDateTime.parse("2024-02-29T12:00:00Z"), "2024-02-29 12:00:00+00"),
                Arguments.of(Duration.ofMinutes(-90), "-01:30:00"),
                Arguments.of(Period.of(1, 2, 3), "1 year 2 months 3 days"),
                Arguments.of(new Interval(-1, 2, 3_000_000_000L), "-1 month 2 days 00:00:03"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueGoesInAndComesBackTheSame(Object value, String text) {
        for (DataFrame frame :
                List.of(db.sql("SELECT ?", value), db.sql("SELECT 1").select(lit(value)))) {
            assertThat(rows(frame)).containsExactly(text);
            assertThat(frame.toList(value.getClass()).getFirst()).isEqualTo(value);
        }
    }

    @Test
    void nullIsNullInAnyClass() {
        assertThat(db.sql("SELECT ?", (Object) null).toList(LocalDate.class)).containsExactly((LocalDate) null);
        assertThat(db.sql("VALUES (1), (NULL)").toList(Long.class)).containsExactly(1L, null);
    }

    @Test
    void unsignedTypesReadAsTheNextWiderClass() {
        try (RowCursor row = db.sql("SELECT 255::UTINYINT, 65535::USMALLINT, 4294967295::UINTEGER,"
                        + " 18446744073709551615::UBIGINT")
                .cursor()) {
            assertThat(row.next()).isTrue();
            assertThat(IntStream.range(0, 4).mapToObj(row::getObject))
                    .containsExactly((short) 255, 65535, 4294967295L, new BigInteger("18446744073709551615"));
            assertFails(ErrorCode.CONVERSION, "18446744073709551615", () -> row.getLong(3));
        }
    }

    @Test
    void refusesValuesThatSqlCannotHold() {
        for (Object value : List.of(
                BigInteger.TEN.pow(38),
                new BigDecimal("1e999999999"),
                new BigDecimal("1e-39"),
                LocalDate.MAX,
                Instant.MAX,
                Duration.ofDays(200_000))) {
            assertFails(ErrorCode.OVERFLOW, "outside the range", () -> db.sql("SELECT ?", value));
        }
        assertFails(ErrorCode.CONVERSION, "surrogate", () -> db.sql("SELECT ?", "\uD83D"));
        assertThat(rows(db.sql("SELECT ?, ?", new BigDecimal("1e3"), new BigDecimal("1.5").setScale(60))))
                .containsExactly("1000|1.5");
    }

    @Test
    void aParameterIsCopied() {
        byte[] bytes = {'a'};
        DataFrame frame = db.sql("SELECT ?", (Object) bytes);
        bytes[0] = 'b';
        assertThat(rows(frame)).containsExactly("a");
    }

    @Test
    void recordsAreMatchedByName() {
        DataFrame frame = db.sql("SELECT 'a' AS ZONE, 0 AS unused, sum(7) AS trip_count, NULL::INT AS missing");
        assertThat(frame.toList(Hidden.class)).containsExactly(new Hidden(7, "a", null));
        record Exact(int ab) {}
        assertThat(db.sql("SELECT 1 AS a_b, 2 AS ab").toList(Exact.class)).containsExactly(new Exact(2));
        assertFails(
                ErrorCode.NOT_FOUND,
                "more than one",
                () -> db.sql("SELECT 1 a_b, 2 ab_").toList(Exact.class));
        assertFails(ErrorCode.NOT_FOUND, "component \"ab\"", () -> frame.toList(Exact.class));
        assertFails(
                ErrorCode.CONVERSION,
                "NULL",
                () -> db.sql("SELECT NULL::INT ab").toList(Exact.class));
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "VARCHAR",
                () -> db.sql("SELECT 'x' ab LIMIT 0").toList(Exact.class));
        assertFails(ErrorCode.TYPE_MISMATCH, "one column", () -> frame.toList(String.class));
        assertIdleAndUsable(db);
    }

    @Test
    void aConstructorMayRefuseARow() {
        record Small(long n) {
            Small {
                Objects.checkIndex(n, 10);
            }
        }
        assertThat(db.sql("SELECT 9 AS n").toList(Small.class)).containsExactly(new Small(9));
        assertFails(
                ErrorCode.CONVERSION,
                "Index 10",
                () -> db.sql("SELECT * FROM " + ENDLESS).toList(Small.class));
        assertIdleAndUsable(db);
    }

    @Test
    void convertsExactlyOrNotAtAll() {
        assertThat(one("12.00", int.class)).isEqualTo(12);
        assertThat(one("0.1", double.class)).isEqualTo(0.1);
        assertThat(one("0.5::DOUBLE", float.class)).isEqualTo(0.5f);
        assertThat(one("1e18::DOUBLE", long.class)).isEqualTo(1_000_000_000_000_000_000L);
        assertThat(one("0.1::DOUBLE", BigDecimal.class)).isEqualTo("0.1");
        assertThat(one("INTERVAL '1 day 2 hours'", Duration.class)).isEqualTo(Duration.ofHours(26));
        Map.of(
                        "12.5", long.class,
                        "2147483648", int.class,
                        "128", byte.class,
                        "0.1::DOUBLE", float.class,
                        "9007199254740993", double.class,
                        "0.12345678901234567890", Double.class,
                        "'nan'::DOUBLE", Long.class,
                        "INTERVAL 1 MONTH", Duration.class,
                        "INTERVAL 1 HOUR", Period.class)
                .forEach((sql, type) -> assertFails(ErrorCode.CONVERSION, "does not fit", () -> one(sql, type)));
    }

    @Test
    void instantsAreShownInTheEnginesZone() {
        Gatun tokyo = open(Gatun.builder().timeZone(ZoneId.of("Asia/Tokyo")));
        DataFrame epoch = tokyo.sql("SELECT ?", Instant.EPOCH);
        assertThat(epoch.toList(OffsetDateTime.class)).containsExactly(OffsetDateTime.parse("1970-01-01T09:00+09:00"));
        tokyo.sql("SET TimeZone = 'America/Panama'");
        assertThat(rows(epoch)).containsExactly("1969-12-31 19:00:00-05");
    }

    @Test
    void aCursorReadsAcrossBatchesAndRefusesMisuse() {
        Gatun small = open(Gatun.builder().threads(2).batchRows(7));
        RowCursor row = small.sql("SELECT n, n % 3 = 0, n / 2, CASE WHEN n % 5 > 0 THEN 'é' || n END"
                        + " FROM generate_series(1, 999) AS t(n)")
                .cursor();
        assertFails(ErrorCode.INVALID_ARGUMENT, "not on a row", () -> row.getLong(0));
        for (int n = 1; n <= 500; n++) {
            assertThat(row.next()).isTrue();
            assertThat(row.getLong(0)).isEqualTo(n);
            assertThat(row.getBoolean(1)).isEqualTo(n % 3 == 0);
            assertThat(row.getDouble(2)).isEqualTo(n / 2.0);
            assertThat(row.getString(3)).isEqualTo(n % 5 > 0 ? "é" + n : null);
            byte[] bytes = new byte[row.getByteLength(3)];
            row.copyBytes(3, bytes, 0);
            assertThat(bytes).asString(StandardCharsets.UTF_8).isEqualTo(n % 5 > 0 ? "é" + n : "");
        }
        assertFails(ErrorCode.NOT_FOUND, "no column 4", () -> row.isNull(4));
        assertFails(ErrorCode.TYPE_MISMATCH, "BIGINT", () -> row.getByteLength(0));
        row.close();
        assertFails(ErrorCode.CLOSED, "closed", row::next);
        assertIdleAndUsable(small);
    }

    private <T> T one(String expression, Class<T> type) {
        return db.sql("SELECT " + expression).toList(type).getFirst();
    }
}
