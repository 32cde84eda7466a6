package dev.gatun.typing;

import static dev.gatun.typing.Rows.RULES;
import static dev.gatun.typing.Rows.evaluate;
import static dev.gatun.typing.Rows.input;
import static dev.gatun.typing.Sample.call;
import static dev.gatun.typing.Sample.number;
import static dev.gatun.typing.Sample.text;
import static dev.gatun.typing.Sample.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shapes that binding gives, its messages, and the answers that differ from DuckDB's on purpose. */
class TypeRulesTest {
    private static final TypeRules NEW_YORK =
            new TypeRules(ZoneId.of("America/New_York"), Instant.parse("2024-05-07T01:30:00.123456789Z"));
    private static final Sample PRICE = column("decimal(15,2)");
    private static final Sample DAY = column("date");

    private static Sample column(String type) {
        return new Sample("x", _ -> input(0, Sample.type(type)));
    }

    private static void assertOutcome(Sample sample, String expected) {
        assertThat(sample.outcome(NEW_YORK)).as(sample.sql()).isEqualTo(expected);
    }

    private static void assertFails(Sample sample, ErrorCode code, String message) {
        assertThatThrownBy(() -> ConstantEvaluator.evaluate(sample.bind(RULES)))
                .hasMessage(message)
                .isInstanceOfSatisfying(
                        GatunException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }

    private static void assertBindsTo(Sample sample, Comparison comparison, Sample column, Sample constant) {
        Expression literal = new Expression.Literal(ConstantEvaluator.evaluate(constant.bind(RULES)));
        assertThat(sample.bind(RULES)).isEqualTo(new Expression.Compare(comparison, column.bind(RULES), literal));
    }

    @Test
    void aProductOfPricesStaysInTheLongLane() {
        Sample discounted = call("*", PRICE, call("-", number("1"), PRICE));
        Expression charge = call("*", discounted, call("+", number("1"), PRICE)).bind(RULES);
        assertThat(charge.type()).isEqualTo(new DecimalType(18, 6));
        assertThat(charge.anyMatch(node -> node.type().lane() != Lane.LONG)).isFalse();
        assertThat(charge.anyMatch(node -> node instanceof Expression.Call it
                        && it.function().name().equals("CAST")))
                .isFalse();
    }

    @Test
    void aWideProductTakesLongOperandsAsTheyAre() {
        Expression product = call("*", PRICE, column("bigint")).bind(RULES);
        assertThat(product.type()).isEqualTo(new DecimalType(34, 2));
        assertThat(product.children()).allMatch(Expression.Input.class::isInstance);
    }

    @Test
    void aConstantMovesToTheColumnsType() {
        Sample cutoff = call("-", typed("date", "1998-12-01"), text("90").interval("day"));
        Sample noon = typed("timestamp", "1969-12-31 12:00");
        Comparison atMost = Comparison.LESS_OR_EQUAL;
        assertBindsTo(DAY.compare(atMost, cutoff), atMost, DAY, typed("date", "1998-09-02"));
        assertBindsTo(noon.compare(atMost, DAY), Comparison.GREATER, DAY, typed("date", "1969-12-31"));
        assertBindsTo(DAY.compare(atMost, typed("timestamp", "infinity")), atMost, DAY, typed("date", "infinity"));
        assertBindsTo(PRICE.compare(atMost, number("24")), atMost, PRICE, typed("decimal(15,2)", "24"));
        assertBindsTo(column("float").compare(atMost, number("5e-1")), atMost, column("float"), typed("float", "0.5"));
        assertThat(column("float").compare(atMost, number("1e-1")).bind(RULES).children())
                .allMatch(side -> side.type() == PrimitiveType.DOUBLE);
    }

    @Test
    void aConstantThatFailsIsLeftForRunTime() {
        assertThat(DAY.compare(Comparison.EQUAL, text("soon")).bind(RULES).canFail())
                .isTrue();
    }

    @Test
    void aCastLiteralKeepsItsType() {
        assertOutcome(call("*", typed("integer", "2000000000"), number("2").cast("bigint")), "BIGINT 4000000000");
    }

    @Test
    void aLongListOfConstantsIsOneSet() {
        List<Expression> items = IntStream.range(0, 10_000)
                .mapToObj(year -> text(year + "-01-01").bind(RULES))
                .toList();
        assertThat(RULES.in(DAY.bind(RULES), items))
                .isInstanceOfSatisfying(
                        Expression.InList.class,
                        list -> assertThat(list.values()).hasSize(10_000));
    }

    @Test
    void aConstantPatternBecomesTheCheapestTest() {
        Map.of("a%", "starts_with", "%%a", "ends_with", "%a%", "contains", "%a%b%", "like_pieces", "a_", "like")
                .forEach((pattern, name) -> assertThat(((Expression.Call) call("like", column("varchar"), text(pattern))
                                        .bind(RULES))
                                .function()
                                .name())
                        .isEqualTo(name));
        assertBindsTo(call("like", column("varchar"), text("a")), Comparison.EQUAL, column("varchar"), text("a"));
        assertOutcome(call("like", text("a".repeat(2000)), text("%a_".repeat(200) + "b")), "BOOLEAN false");
    }

    @Test
    void aRandomOperandIsDrawnOnce() {
        List<List<Value>> rows = List.of(Collections.nCopies(4000, Value.TRUE));
        Expression coin = call("floor", call("*", call("random"), number("2"))).bind(RULES);
        assertThat(evaluate(RULES.call("nullif", List.of(coin, RULES.number("0"))), rows))
                .containsOnly(new Value.Null(PrimitiveType.DOUBLE), new Value.Floating(PrimitiveType.DOUBLE, 1));
        assertThat(evaluate(RULES.between(coin, RULES.number("1"), RULES.number("0")), rows))
                .containsOnly(Value.FALSE);
        assertThatThrownBy(() -> RULES.between(coin, coin, coin)).hasMessageContaining("BETWEEN on a random value");
    }

    @Test
    void nestingThatWouldDoubleTheWorkIsRefused() {
        Sample nested = PRICE;
        for (int depth = 0; depth < 60; depth++) {
            nested = call("greatest", nested, PRICE);
        }
        assertFails(nested, ErrorCode.LIMIT_EXCEEDED, "an operand of greatest expands to more than 50000 operations");
    }

    @Test
    void errorsNameTheCause() {
        assertFails(
                call("+", number("2147483647"), number("1")),
                ErrorCode.OVERFLOW,
                "overflow: 2147483647 + 1 does not fit INTEGER");
        assertFails(
                call("*", typed("decimal(38,1)", "9e36"), number("-2.5")),
                ErrorCode.OVERFLOW,
                "overflow: 9" + "0".repeat(36) + ".0 * -2.5 does not fit DECIMAL(38,2)");
        assertFails(
                call("+", typed("timestamp", "2020-01-01"), number("300000").interval("years")),
                ErrorCode.OVERFLOW,
                "overflow: 2020-01-01 00:00:00 + 300000 years does not fit TIMESTAMP");
        assertFails(call("%", number("7"), number("0")), ErrorCode.INVALID_ARGUMENT, "division by zero: 7 % 0");
        assertFails(typed("bigint", "n/a"), ErrorCode.CONVERSION, "cannot read \"n/a\" as BIGINT");
        assertFails(
                number("300").cast("tinyint"), ErrorCode.CONVERSION, "cannot cast 300 to TINYINT: it is out of range");
        assertFails(DAY.cast("integer"), ErrorCode.TYPE_MISMATCH, "cannot cast DATE to INTEGER");
        assertFails(call("*", DAY, DAY), ErrorCode.TYPE_MISMATCH, "operator * does not take (DATE, DATE)");
        assertFails(
                call("lower", DAY), ErrorCode.TYPE_MISMATCH, "function lower does not take (DATE); it takes (VARCHAR)");
        assertFails(call("lowest", DAY), ErrorCode.NOT_FOUND, "function \"lowest\" not found");
        assertFails(
                call("repeat", text("ab"), number("9223372036854775807")),
                ErrorCode.LIMIT_EXCEEDED,
                "repeat would make a string that is past the 2 GB limit");
    }

    @Test
    void isRightWhereDuckDbIsNot() {
        Sample lastNano = typed("timestamp_ns", "2020-12-31 23:59:59.9999999");
        assertOutcome(lastNano.cast("date"), "DATE 2020-12-31");
        assertOutcome(call("date_trunc", text("year"), lastNano), "TIMESTAMP 2020-01-01 00:00:00");
        assertOutcome(
                call("date_trunc", text("hour"), typed("timestamptz", "2021-11-07 01:30:00-04")),
                "TIMESTAMPTZ 2021-11-07 01:00:00-04");
        assertOutcome(
                call("date_trunc", text("decade"), typed("date", "0044-03-15 (BC)")),
                "TIMESTAMP 0051-01-01 (BC) 00:00:00");
        assertOutcome(typed("timestamptz", "1800-01-01"), "TIMESTAMPTZ 1800-01-01 00:00:00-04:56:02");
        assertOutcome(typed("time", "03:04:05 pm"), "error");
        assertOutcome(typed("interval", "01:00:00 1 day ago"), "INTERVAL -1 day -01:00:00");
        assertOutcome(call("%", number("-2147483648"), number("-1")), "INTEGER 0");
        assertOutcome(call("trunc", number("15e0"), number("-400")), "DOUBLE 0.0");
        assertOutcome(typed("boolean", "true").cast("decimal(3,3)"), "error");
        assertOutcome(call("coalesce", number("0.5"), typed("hugeint", "1")), "DECIMAL(38,1) 0.5");
        assertOutcome(call("//", typed("hugeint", "7"), number("2")), "DECIMAL(38,0) 3");
    }

    @Test
    void computesOnArrowsOwnTypes() {
        Sample longest = new Sample("d", _ -> new Expression.Literal(Value.of(Sample.type("duration_s"), 1L << 40)));
        assertOutcome(longest, "DURATION_S 305419896:36:16");
        assertOutcome(longest.cast("interval"), "INTERVAL 12725829 days 00:36:16");
        assertOutcome(
                call("+", typed("date", "2020-01-01"), typed("duration_ms", "25 hours")),
                "TIMESTAMP 2020-01-02 01:00:00");
        assertOutcome(typed("duration", "1 month"), "error");
        assertOutcome(typed("time_s", "01:02:03.5"), "TIME_S 01:02:04");

        Type labelled = new TimestampType(Resolution.SECOND, "Asia/Tokyo");
        Expression same = NEW_YORK.compare(
                Comparison.EQUAL,
                input(0, labelled),
                typed("timestamptz", "1969-12-31 19:00").bind(NEW_YORK));
        assertThat(evaluate(same, List.of(List.of(Value.of(labelled, 0))))).containsExactly(Value.TRUE);
    }

    @Test
    void takesAZoneFromEachRow() {
        Expression local = RULES.call(
                "timezone",
                List.of(
                        input(0, PrimitiveType.VARCHAR),
                        typed("timestamptz", "2020-01-01").bind(RULES)));
        List<Value> zones = List.of(Value.of("Asia/Kolkata"), Value.of("Asia/Kolkata"), Value.of("utc"));
        assertThat(evaluate(RULES.call("hour", List.of(local)), List.of(zones)))
                .extracting(Casts::text)
                .containsExactly("5", "5", "0");
    }

    @Test
    void theCurrentTimeIsTheGivenOneInTheGivenZone() {
        assertOutcome(call("now"), "TIMESTAMPTZ 2024-05-06 21:30:00.123456-04");
        assertOutcome(call("current_date"), "DATE 2024-05-06");
        assertOutcome(call("localtime"), "TIME 21:30:00.123456");
    }

    @Test
    void aggregatesAgreeWithDuckDb() throws SQLException {
        Map<String, String> columns = Map.of(
                "bigint", "9223372036854775807|9223372036854775806|-3",
                "ubigint", "18446744073709551615|1|1",
                "decimal(15,2)", "0.10|0.20|0.41",
                "decimal(38,20)", "-1.5|2.25|3",
                "boolean", "true|false|true",
                "date", "2020-01-01|2020-01-02|1960-01-01",
                "timestamp", "1970-01-01 00:00:00.000001|1970-01-01 00:00:00.000002",
                "timestamptz", "1960-01-01 00:00:00.000001|1960-01-01 00:00:00.000002",
                "time", "01:00:00|02:00:00.000001|02:00:00.000001",
                "interval", "1 month|1 day|2 years 1 second");
        try (Oracle oracle = new Oracle("UTC")) {
            // A third of a second, which DuckDB's average of intervals overstates.
            oracle.allow("=> INTERVAL 8 months 10 days 08:00:00.333333 <> .*333334$");
            columns.forEach((type, texts) -> {
                Sample none = Sample.NULL.cast(type);
                List<Sample> values = Stream.concat(Sample.values(type, texts).stream(), Stream.of(none))
                        .toList();
                for (String name : List.of("count", "sum", "avg")) {
                    oracle.check(aggregate(name, values));
                    oracle.check(aggregate(name, List.of(none)));
                }
            });
        }
    }

    private static Sample aggregate(String name, List<Sample> samples) {
        String rows = samples.stream().map(each -> "(" + each.sql() + ")").collect(Collectors.joining(", "));
        return new Sample("(SELECT " + name + "(v) FROM (VALUES " + rows + ") t(v))", rules -> {
            List<Value> values = samples.stream()
                    .map(each -> ConstantEvaluator.evaluate(each.bind(rules)))
                    .toList();
            return rules.aggregate(
                    new AggregateUse(name, List.of(input(0, values.getFirst().type()))),
                    slot -> new Expression.Literal(compute(slot.call(), values)));
        });
    }

    /** What the operator would give for a count or an exact sum. */
    private static Value compute(AggregateCall call, List<Value> column) {
        if (call.function() == BasicAggregate.COUNT_ROWS) {
            return Value.of(call.type(), column.size());
        }
        List<Value> values = evaluate(call.arguments().getFirst(), List.of(column));
        if (call.function() == BasicAggregate.COUNT_NULLS) {
            return Value.of(
                    call.type(),
                    values.stream().filter(Value.Null.class::isInstance).count());
        }
        return values.stream()
                .filter(Value.Integral.class::isInstance)
                .map(value -> ((Value.Integral) value).bits())
                .reduce(BigInteger::add)
                .<Value>map(sum -> new Value.Integral(call.type(), sum))
                .orElse(new Value.Null(call.type()));
    }
}
