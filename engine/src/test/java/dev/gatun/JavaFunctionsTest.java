package dev.gatun;

import static dev.gatun.Expressions.call;
import static dev.gatun.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.extend.JavaFunction;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

class JavaFunctionsTest extends EngineFixture {
    private static final String MANY = "generate_series(1, 300000) t(n)";

    interface Mixed {
        double apply(boolean a, byte b, short c, int d, long e, float f, double g, String h);
    }

    static long clamp(long value, int least, int most) {
        return Math.clamp(value, least, most);
    }

    @Test
    void takesLambdasMethodReferencesAndAnyInterface() {
        db.registerFunction("Twice", JavaFunction.ofLong(n -> 2 * n));
        db.registerFunction("clamped", JavaFunction.of(JavaFunctionsTest::clamp));
        db.registerFunction("blank", JavaFunction.of(String::isBlank));
        db.registerFunction("letter", JavaFunction.of("xyz"::codePointAt));
        db.registerFunction("answer", JavaFunction.of(() -> 42));
        db.registerFunction("gap", JavaFunction.of(LongBinaryOperator.class, (a, b) -> a - b));
        db.registerFunction(
                "mixed",
                JavaFunction.of(
                        Mixed.class,
                        (a, b, c, d, e, f, g, h) -> (a ? 1 : 0) + b + c + d + e + (double) f + g + h.length()));
        db.registerFunction("named", JavaFunction.of(new JavaFunction.Of1<String, Short>() {
            private static final long serialVersionUID = 1;

            @Override
            public Short apply(String text) {
                return (short) text.length();
            }
        }));

        assertThat(rows(db.sql("""
                SELECT twice(n), clamped(n, 2, 5), blank(s), letter(n % 3), answer(), gap(10, n), named(s),
                    mixed(true, -2, 4, 8, 16, 32, 64, s)
                FROM (VALUES (1, ' '), (9, 'longer than twelve')) t(n, s)"""))).containsExactly("2|2|true|121|42|9|1|124.0", "18|5|false|120|42|1|18|141.0");
        assertThat(rows(db.sql("FROM " + MANY)
                        .filter(col("n").mod(3).eq(0))
                        .aggregate(Expressions.sum(call("TWICE", col("n"))))))
                .containsExactly("30000300000");
    }

    @Test
    void aMethodReferenceIsCalledWithoutTheInterfaceThatBoxes() {
        record Caller(long step) {
            long frames(long value) {
                boolean boxed = StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES)
                        .walk(frames -> frames.skip(1).findFirst())
                        .orElseThrow()
                        .getMethodName()
                        .equals("apply");
                return boxed ? -1 : value + step;
            }
        }
        JavaFunction.Of1<Long, Long> generic = new Caller(1)::frames;
        db.registerFunction("boxed", JavaFunction.of((Long n) -> generic.apply(n)));
        db.registerFunction("one", JavaFunction.of(generic));
        db.registerFunction("two", JavaFunction.of(new Caller(2)::frames));
        assertThat(rows(db.sql("SELECT boxed(10), one(10), two(10)"))).containsExactly("-1|11|12");
    }

    @Test
    void everyClassGoesInAndComesOutUnchanged() {
        db.registerFunction(
                "same",
                JavaFunction.of((Boolean v) -> v),
                JavaFunction.of((Byte v) -> v),
                JavaFunction.of((Short v) -> v),
                JavaFunction.of((Integer v) -> v),
                JavaFunction.of((Long v) -> v),
                JavaFunction.of((Float v) -> v),
                JavaFunction.of((Double v) -> v),
                JavaFunction.of((String v) -> v),
                JavaFunction.of((byte[] v) -> v),
                JavaFunction.of((BigInteger v) -> v),
                JavaFunction.of((LocalDate v) -> v),
                JavaFunction.of((LocalTime v) -> v),
                JavaFunction.of((LocalDateTime v) -> v),
                JavaFunction.of((Instant v) -> v),
                JavaFunction.of((Interval v) -> v),
                JavaFunction.of((BigDecimal v) -> v).returning(new DecimalType(30, 2)));

        for (String value : List.of(
                "true",
                "-128::BIGINT % 100",
                "(-128)::TINYINT",
                "(-9)::SMALLINT",
                "7::INTEGER",
                "1.5::FLOAT",
                "'nan'::DOUBLE",
                "'ñ😀 and some more text'::VARCHAR",
                "'\\xFF\\x00'::BLOB",
                "-12345678901234567890123::DECIMAL(38,0)",
                "DATE '1066-10-14'",
                "TIME '23:59:59.999999'",
                "TIMESTAMP '1969-12-31 23:59:59.5'",
                "TIMESTAMPTZ '1900-01-01 01:02:03.000004+00'",
                "INTERVAL '-1 month -2 days 3 seconds'",
                "-1.25",
                "-1234567890123456789012.25")) {
            List<String> both =
                    rows(db.sql("SELECT same(v)::VARCHAR = v::VARCHAR FROM (VALUES (" + value + "), (NULL)) t(v)"));
            assertThat(both).as(value).containsExactly("true", "null");
        }
        db.registerFunction(
                "other",
                JavaFunction.of((DayOfWeek day) -> day.plus(1)),
                JavaFunction.of((Duration span) -> span.negated()),
                JavaFunction.of((Long n) -> new UUID(0, n)));
        assertThat(rows(db.sql("SELECT other('SUNDAY'), other(INTERVAL 2 HOUR), other(1)")))
                .containsExactly("MONDAY|-02:00:00|00000000-0000-0000-0000-000000000001");
    }

    @Test
    void nothingIsRounded() {
        db.registerFunction(
                "third", JavaFunction.of((String text) -> new BigDecimal(text)).returning(new DecimalType(4, 2)));
        db.registerFunction("tick", JavaFunction.of(() -> LocalTime.ofNanoOfDay(1)));
        db.registerFunction("half", JavaFunction.of((String text) -> text.substring(0, 1)));
        db.registerFunction("span", JavaFunction.of((Duration span) -> span.toHours()));

        assertThat(rows(db.sql("SELECT third('99.9900'), third('0.01'), third('0e9')")))
                .containsExactly("99.99|0.01|0.00");
        for (String number : List.of("0.333", "100", "1E+999999999", "1E-999999999")) {
            assertFails(
                    ErrorCode.CONVERSION,
                    "function third: " + number + " does not fit DECIMAL(4,2)",
                    () -> db.sql("SELECT third(?)", number).execute());
        }
        assertFails(
                ErrorCode.CONVERSION,
                "does not fit TIME",
                () -> db.sql("SELECT tick()").execute());
        assertFails(
                ErrorCode.CONVERSION,
                "surrogate",
                () -> db.sql("SELECT half('😀')").execute());
        assertFails(
                ErrorCode.CONVERSION,
                "is no Duration",
                () -> db.sql("SELECT span(INTERVAL 1 MONTH)").execute());
    }

    @Test
    void nullsReachOnlyFunctionsThatTakeThem() {
        JavaFunction show = JavaFunction.of((String s, Long n) -> s == null && n == null ? null : s + "/" + n);
        db.registerFunction("skips", show);
        db.registerFunction("sees", show.takingNulls());
        db.registerFunction("sees_pure", show.takingNulls().pure());
        db.registerFunction(
                "primitive", JavaFunction.of(JavaFunctionsTest::clamp).takingNulls());

        assertThat(rows(db.sql("""
                SELECT skips(s, n), sees(s, n), sees_pure(s, n), primitive(n, 0, 9), sees(NULL, 5)
                FROM (VALUES ('a', 1), (NULL, 2), ('c', NULL), (NULL, NULL)) t(s, n)""")))
                .containsExactly(
                        "a/1|a/1|a/1|1|null/5",
                        "null|null/2|null/2|2|null/5",
                        "null|c/null|c/null|null|null/5",
                        "null|null|null|null|null/5");
        assertThat(
                        rows(
                                db.sql(
                                        "SELECT n FROM range(2) a(n) LEFT JOIN (VALUES (0, 'x')) b(n, s) USING (n) WHERE sees_pure(s, n) = 'null/1'")))
                .containsExactly("1");
    }

    @Test
    void anImpureFunctionIsCalledOncePerRowAndUse() {
        AtomicLong calls = new AtomicLong();
        JavaFunction counted = JavaFunction.of((String text) -> calls.incrementAndGet() > 0 ? text.length() : 0);
        db.registerFunction("impure", counted);
        db.registerFunction("pure", counted.pure());
        db.sql("CREATE TABLE words AS SELECT n, 'word' || n % 3 AS word FROM " + MANY);

        Map<String, Integer> uses = Map.of(
                "sum(f('abc'))",
                1,
                "sum(f(word))",
                1,
                "sum(f(word) + f(word))",
                2,
                "avg(f(word))",
                1,
                "count(f(word))",
                1);
        uses.forEach((sum, count) -> {
            calls.set(0);
            List<String> answer = rows(db.sql("SELECT " + sum.replace("f(", "impure(") + " FROM words"));
            assertThat(calls.getAndSet(0)).as(sum).isEqualTo(300_000L * count);
            assertThat(rows(db.sql("SELECT " + sum.replace("f(", "pure(") + " FROM words")))
                    .isEqualTo(answer);
            assertThat(calls.get()).as(sum).isLessThan(1000);
        });
        calls.set(0);
        db.sql("SELECT CASE WHEN n > 10 THEN impure(word) END FROM words WHERE n % 100 <> 0")
                .execute();
        assertThat(calls.get()).isEqualTo(297_000 - 10);
    }

    @Test
    void anImpureFunctionServesInEveryClause() {
        db.registerFunction("f", JavaFunction.of((Long n) -> n % 4 == 3 ? null : (Long) (n % 4)));
        db.registerFunction("g", JavaFunction.of((Long n) -> "k" + n % 4));
        String from = " FROM range(8) t(n) ";

        assertThat(rows(db.sql("SELECT f(n), count(*)" + from + "GROUP BY f(n) ORDER BY f(n)")))
                .containsExactly("0|2", "1|2", "2|2", "null|2");
        assertThat(rows(db.sql("SELECT avg(f(n)), count(DISTINCT g(n))" + from)))
                .containsExactly("1.0|4");
        assertThat(rows(db.sql("SELECT n" + from + "WHERE f(n) BETWEEN 1 AND 2 AND g(n) IN ('k1', 'k3')")))
                .containsExactly("1", "5");
        assertThat(rows(db.sql("SELECT count(*)" + from + "JOIN range(2) u(m) ON f(n) = m")))
                .containsExactly("4");
        assertThat(rows(db.sql("SELECT DISTINCT avg(f(n)) OVER ()" + from))).containsExactly("1.0");
        assertThat(rows(db.sql("SELECT CASE g(n) WHEN 'k0' THEN 'a' WHEN 'k1' THEN 'b' END" + from + "LIMIT 3")))
                .containsExactly("a", "b", "null");
        assertFails(ErrorCode.UNSUPPORTED, "declare it pure", () -> db.sql("SELECT g(1) IS DISTINCT FROM g(2)"));
        db.sql("CREATE TABLE kept AS SELECT g(1) AS k");
        db.sql("INSERT INTO kept VALUES (g(2))");
        assertThat(rows(db.table("kept"))).containsExactly("k1", "k2");
    }

    @Test
    void anAverageSumsAndCountsTheSameDraws() {
        AtomicLong draws = new AtomicLong();
        db.registerFunction("draw", JavaFunction.of(() -> draws.incrementAndGet() <= 5 ? (Long) 6L : null));

        for (String query :
                List.of("avg(draw())", "avg(draw()::FLOAT) FILTER (n >= 0)", "DISTINCT avg(draw()) OVER ()")) {
            draws.set(0);
            assertThat(rows(db.sql("SELECT " + query + " FROM range(10) t(n)")))
                    .as(query)
                    .containsExactly("6.0");
            assertThat(draws).as(query).hasValue(10);
        }
    }

    @Test
    void lambdasOfOneShapeKeepWhatEachCaptured() {
        for (long step : new long[] {1, 20}) {
            db.registerFunction(
                    "plus" + step, JavaFunction.ofLong(n -> n + step).pure());
            db.registerFunction(
                    "tag" + step, JavaFunction.of((String text) -> text + step).pure());
        }
        assertThat(rows(db.sql("SELECT plus1(n), plus20(n), tag1('a'), tag20('a') FROM range(2) t(n)")))
                .containsExactly("1|20|a1|a20", "2|21|a1|a20");
    }

    @Test
    void cachedPlansFollowTheFunctions() {
        db.registerFunction("f", JavaFunction.ofLong(n -> n + 1).pure());
        DataFrame query = db.sql("SELECT f(1)");
        assertThat(rows(query)).containsExactly("2");

        db.registerFunction("f", JavaFunction.of((Long n) -> "#" + n));
        assertThat(rows(query)).containsExactly("#1");
        assertThat(db.unregisterFunction("F")).isTrue();
        assertThat(db.unregisterFunction("f")).isFalse();
        assertFails(ErrorCode.NOT_FOUND, "function \"f\" not found", query::execute);
    }

    @Test
    void eachWorkerHasItsOwnState() {
        Set<AtomicLong> states = ConcurrentHashMap.newKeySet();
        db.registerFunction("alone", JavaFunction.perWorker(() -> {
            AtomicLong inside = new AtomicLong();
            states.add(inside);
            return JavaFunction.ofLong(_ -> inside.incrementAndGet() + inside.decrementAndGet());
        }));

        assertThat(rows(db.sql("SELECT max(alone(n)) FROM generate_series(1, 3000000) t(n)")))
                .containsExactly("1");
        assertThat(states).hasSizeBetween(2, 4);
    }

    @Test
    void whatAFunctionThrowsFailsOnlyItsQuery() {
        for (Throwable thrown : List.of(
                new IOException("disk"),
                new IllegalStateException("odd"),
                new AssertionError("no"),
                new StackOverflowError(),
                new OutOfMemoryError())) {
            JavaFunction failing = JavaFunction.of((Long n) -> {
                if (n == 250_000 && thrown instanceof Error error) {
                    throw error;
                } else if (n == 250_000) {
                    throw (Exception) thrown;
                }
                return "a string that is not inline " + n;
            });
            for (JavaFunction function : List.of(failing, failing.pure())) {
                db.registerFunction("f", function);
                Throwable failure = catchThrowable(
                        () -> db.sql("SELECT max(f(n)) FROM " + MANY).execute());
                assertThat(failure)
                        .hasMessage("function f threw " + thrown)
                        .cause()
                        .isSameAs(thrown);
                assertThat(((GatunException) failure).code()).isEqualTo(ErrorCode.USER_CODE);
                assertIdleAndUsable(db);
                assertThat(rows(db.sql("SELECT CASE WHEN n = 7 THEN f(250000) END FROM range(1) t(n)")))
                        .containsExactly("null");
            }
        }
    }

    @Test
    void aFunctionMayRunQueries() {
        for (Gatun engine : List.of(db, open(Gatun.builder().threads(1)))) {
            engine.registerFunction(
                    "total",
                    JavaFunction.ofLong(n -> n % 20_000 != 0
                            ? 0
                            : engine.sql("SELECT count(DISTINCT m % 1000) FROM range(?) t(m)", 100_000 + n)
                                    .toList(Long.class)
                                    .getFirst()));
            assertThat(rows(engine.sql("SELECT sum(total(n)) FROM " + MANY))).containsExactly("15000");

            engine.registerFunction(
                    "forever",
                    JavaFunction.ofLong(n -> engine.sql("SELECT forever(?)", n).execute()));
            assertFails(
                    ErrorCode.LIMIT_EXCEEDED,
                    "over 16 deep",
                    () -> engine.sql("SELECT forever(1)").execute());

            engine.registerFunction("quit", JavaFunction.ofLong(n -> {
                engine.close();
                return n;
            }));
            assertFails(
                    ErrorCode.INVALID_ARGUMENT,
                    "cannot be closed",
                    () -> engine.sql("SELECT quit(1)").execute());
            assertIdleAndUsable(engine);
        }
    }

    @Test
    void whatCannotServeIsRefusedAtOnce() {
        JavaFunction fine = JavaFunction.ofLong(n -> n);
        for (String name : List.of("abs", "SUM", "lag", "coalesce", "unnest")) {
            assertFails(ErrorCode.ALREADY_EXISTS, "built-in", () -> db.registerFunction(name, fine));
        }
        assertFails(ErrorCode.INVALID_ARGUMENT, "name must be", () -> db.registerFunction("a b", fine));
        assertFails(ErrorCode.INVALID_ARGUMENT, "two overloads", () -> db.registerFunction("f", fine, fine));
        assertFails(
                ErrorCode.UNSUPPORTED,
                "State a lambda's types",
                () -> db.registerFunction("f", JavaFunction.of(any -> any)));
        assertFails(
                ErrorCode.UNSUPPORTED,
                "java.util.List",
                () -> db.registerFunction("f", JavaFunction.of((List<Long> list) -> list.size())));
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "DecimalType",
                () -> db.registerFunction("f", JavaFunction.of((BigDecimal n) -> n)));
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "a long is no VARCHAR",
                () -> db.registerFunction("f", fine.returning(PrimitiveType.VARCHAR)));
        db.registerFunction("f", fine);
        assertFails(ErrorCode.TYPE_MISMATCH, "it takes (BIGINT)", () -> db.sql("SELECT f(1e0)"));
    }
}
