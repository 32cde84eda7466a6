package dev.gatun.typing;

import static dev.gatun.typing.Sample.NULL;
import static dev.gatun.typing.Sample.bindAll;
import static dev.gatun.typing.Sample.call;
import static dev.gatun.typing.Sample.number;
import static dev.gatun.typing.Sample.numbers;
import static dev.gatun.typing.Sample.split;
import static dev.gatun.typing.Sample.text;
import static dev.gatun.typing.Sample.texts;
import static dev.gatun.typing.Sample.typed;

import dev.gatun.expression.Comparison;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types, values and errors against DuckDB. The right values for the allowed differences are in {@link TypeRulesTest}. */
class DifferentialTest {
    /** For each type an ordinary value, and then its edges. */
    private static final Map<String, List<Sample>> VALUES = new LinkedHashMap<>();

    static {
        add("boolean", "true|false");
        add("tinyint", "7|-128|127");
        add("smallint", "-300|-32768|32767");
        add("integer", "3|-2147483648|2147483647|0");
        add("bigint", "-5|-9223372036854775808|9223372036854775807");
        add("utinyint", "2|255");
        add("usmallint", "9|65535");
        add("uinteger", "11|4294967295|0");
        add("ubigint", "13|18446744073709551615");
        add("hugeint", "17|-9999999999999999999999999999999999999");
        add("decimal(4,1)", "2.5|-999.9");
        add("decimal(3,3)", "-.5|.999");
        add("decimal(15,2)", "-12.75|9999999999999.99");
        add("decimal(18,3)", "1.125|-999999999999999.999");
        add("decimal(30,10)", "6.5|99999999999999999999.9999999999");
        add("float", "1.5|-3.4e38|nan");
        add("double", "-2.5|1e300|-inf|0.1");
        add("date", "2020-02-29|0044-03-15 (BC)|infinity|12345-01-01");
        add("time", "13:14:15.5|00:00:00");
        add("time_ns", "01:02:03.123456789");
        add("timestamp", "2021-03-14 01:30:00.25|1954-06-09 17:45:31.5|-infinity");
        add("timestamp_s", "2001-01-31 23:59:59");
        add("timestamp_ms", "1969-12-31 23:59:59.125");
        add("timestamp_ns", "2020-02-29 00:00:00.000000001");
        add("timestamptz", "2021-11-07 05:30:00+00|infinity");
        add("interval", "1 month 2 days 03:00:00|-36 hours");
        add("varchar", "1|2020-02-29");
        add("blob", "a\\x00");
    }

    private static final String OFFSET_SECONDS = "=> (.*-04:56):02 <> \\1$";
    private static final List<Sample> LITERALS =
            List.of(NULL, number("2"), number("-1"), number("1000"), number("1.50"), number("1e1"));
    private static final List<Sample> STRINGS = texts("|a|héllo wörld, how are 🐢 you|  xax\t ");

    private static void add(String type, String texts) {
        VALUES.put(type, Sample.values(type, texts));
    }

    private static List<Sample> ordinary() {
        return Stream.concat(VALUES.values().stream().map(List::getFirst), LITERALS.stream())
                .toList();
    }

    private static List<Sample> all(String types) {
        return Stream.of(types.split(" ", -1))
                .flatMap(type -> VALUES.get(type).stream())
                .toList();
    }

    @Test
    void castsBetweenEveryPairOfTypes() throws SQLException {
        try (Oracle oracle = new Oracle("America/New_York")) {
            oracle.allow(OFFSET_SECONDS);
            oracle.allow("'-2.5'::double(::| AS )hugeint");
            oracle.allow("^'true'::boolean::decimal\\(3,3\\)");
            // Casts that DuckDB lacks.
            oracle.allow("::(timestamptz::time|timestamp\\w*::time_ns|timestamp_ns::timestamp_s) => TIME.* <> error");
            for (String target : VALUES.keySet()) {
                VALUES.values().stream().flatMap(List::stream).forEach(value -> oracle.check(value.cast(target)));
                all("bigint decimal(30,10) double varchar").forEach(value -> oracle.check(value.tryCast(target)));
            }
        }
    }

    @Test
    void readsAndWritesText() throws SQLException {
        Map<String, String> inputs = Map.of(
                "tinyint|ubigint|decimal(4,1)|decimal(38,20)|float|double",
                "| |1| +12 |-0|127.4|127.5|-128.5|1.|.5|.|-|1e2|15e-1|1E+1|1e|e1|1e-400|0e99|1e40|0x1F|0b11|-0x1|0x|1_0|1__0"
                        + "|_1|1_|1_0.0_1|1 1|1d|0.05|999.95|000000000000000000000000000000000000000000001|inf|-Infinity"
                        + "|nan|0.123456789012345678901234567890123456789012|18446744073709551615|18446744073709551616",
                "float|double",
                "1e15|1e16|1e-4|1e-5|0.00012345|123456789012345678|12345678|1e7|1e23|2e23|5e-324|1e-323|1e-45|3e-45"
                        + "|1.7976931348623157e308|0.001|100|1.17549435e-38",
                "boolean",
                "t|TRUE|Yes|y|1|0|n|no|F|on|2| true|",
                "blob",
                "|a b~|\\x00\\xfF\\x5C|\"'|é|\\|\\x1|\\xzz",
                "date|timestamp|timestamp_s|timestamp_ns|timestamptz",
                "2020-1-2|2020/01/02|2020 01 02|2020-01/02|20200102|20-01-02|0000-01-02|-0001-01-02|0001-01-02 (BC)"
                        + "|0000-01-02 (BC)|2021-02-29|2020-13-01|2020-01-02 x|2020-01-02T| 2020-01-02 |epoch|-Infinity"
                        + "|2020-01-02 03|2020-01-02 3:4|2020-01-02T03:04:05.1234567891Z|2020-01-02 23:04:05-02"
                        + "|2020-01-02 03:04:05+0230|2020-01-02 03:04:05+02:30:10|2020-01-02 03:04:05+2"
                        + "|2020-01-02 03:04:05 europe/paris|2020-01-02 03:04:05 UTC|2020-01-02 24:00:00"
                        + "|2020-01-02 24:00:01|2020-01-02 23:59:60|1960-01-02 03:04:05.5|2021-03-14 02:30:00"
                        + "|2021-11-07 01:30:00|2262-04-12|294248-01-01|5881580-07-10|5881580-07-11|2600-07-01 12:00:00",
                "time|time_ns",
                "3:04|3|24:00:00|24:00:01|03:60|03:04:05.1234567891|03:04:05+02|2020-01-02 03:04:05|x",
                "interval",
                "|1|1.5|1 day 2|1 year 2 mons 3 days 04:05:06.7|-1 year -1 month -1 day -01:00:00|1.55 years|1.55 months"
                        + "|-1.5 weeks|1.1 quarters|1.55 decades|2 centuries|1.5 us|1.5ms|1 ns|1d2h|@ 1 day ago|P1Y|100:00"
                        + "|0 s|1 m|1.25 HOURS|1 fortnight|2147483648 days|200000000 years|1 day -1 day|00:61:00|day");
        try (Oracle oracle = new Oracle("America/New_York")) {
            oracle.allow(OFFSET_SECONDS);
            oracle.allow("^' 2020-01-02 '::timestamp\\w* => TIMESTAMP\\w* 2020-01-02 00:00:00.* <> error");
            inputs.forEach((types, texts) ->
                    split(types).forEach(type -> Sample.values(type, texts).forEach(oracle::check)));
            numbers("7|-2147483648|2147483648|9223372036854775808|1.50|.5|00.50|5.|1e3|1_000|-0.0|1e400"
                            + "|1.00000000000000000000000000000000000000001")
                    .forEach(oracle::check);
            split("int8|uint8|float(24)|float(25)|numeric|dec(5)|varchar(1)|timestamp(0)|timestamp(2)|timestamp(9)"
                            + "|double precision|timestamp with time zone|bytea|decimal(39,0)|int(3)|nothing")
                    .forEach(type -> oracle.check(NULL.cast(type)));
        }
    }

    @Test
    void appliesOperatorsToEveryPairOfTypes() throws SQLException {
        try (Oracle oracle = new Oracle("America/New_York")) {
            // DuckDB refuses these for want of an implicit cast, or of a type for NULL.
            oracle.allow("time_ns.* => (TIME|BOOLEAN).* <> error");
            oracle.allow("(timestamp_ns.*timestamptz|timestamptz.*timestamp_ns).* <> error");
            oracle.allow("::(time|interval) \\+ NULL|NULL [+-] '.*::(time|interval)");
            // It reads this text as a TIME_NS, though not as a TIME.
            oracle.allow("'1'::varchar.*time_ns|time_ns = '1'::varchar");
            oracle.checkCalls("+ - * / // % coalesce", ordinary(), ordinary());
            for (Sample left : ordinary()) {
                for (Sample right : ordinary()) {
                    oracle.check(left.compare(Comparison.EQUAL, right));
                    oracle.check(left.compare(Comparison.LESS, right));
                }
            }
        }
    }

    @Test
    void computesAtTheEdgesOfEachType() throws SQLException {
        try (Oracle oracle = new Oracle("UTC")) {
            // DuckDB widens a negated constant, but not a column.
            oracle.allow("^\\( - '-(128|32768|2147483648|9223372036854775808)'::\\w+\\) => error");
            // HUGEINT is DECIMAL(38,0).
            oracle.allow("=> error <> DECIMAL\\(38,0\\) -?\\d{39}$");
            oracle.allow("^\\((floor|ceil|typeof)\\('-?\\d+'::hugeint");
            oracle.allow("'infinity'::date.* => error <> BIGINT");
            oracle.allow("\\(-2147483648\\) % \\(-1\\)");
            oracle.allow("^\\(trunc\\(.*\\(-400\\)\\)\\) => \\w+ 0.0 ");
            for (List<Sample> values : VALUES.values()) {
                oracle.checkCalls("+ - * // % greatest least", values, values);
                oracle.checkCalls("+ - abs sign round floor ceil trunc isnan isinf isfinite typeof concat", values);
            }
            List<Sample> decimals = all("decimal(15,2) decimal(30,10) ubigint");
            oracle.checkCalls("+ - * %", decimals, all("bigint decimal(18,3)"));
            oracle.checkCalls("+ - * // %", numbers("-2147483648|5|1.5|1e0"), numbers("0|-1|0.0"));
            oracle.checkCalls(
                    "round trunc",
                    all("tinyint bigint decimal(4,1) decimal(30,10) float double"),
                    numbers("-400|-19|-3|-1|0|1|400"));
            List<Sample> reals = Sample.values("double", "0|-1|1|0.5|2.5|-0.5|1000|inf|nan");
            oracle.checkCalls("round", Sample.values("double", "0.49999999999999994|4503599627370497"));
            oracle.checkCalls("sqrt ln log10 exp round", reals);
            oracle.checkCalls("^ mod", reals, Sample.values("double", "0|-1|2|inf"));
        }
    }

    @Test
    void choosesAmongValues() throws SQLException {
        List<Sample> operands = List.of(NULL, number("1"), number("2.5"), text("1"), typed("tinyint", "2"));
        try (Oracle oracle = new Oracle("UTC")) {
            // DuckDB settles on VARCHAR when a string literal first meets another, or NULL.
            oracle.allow("^\\((greatest\\(|coalesce\\()?('1'|NULL)(, | BETWEEN )('1'|NULL)(, | AND ).* <> error");
            oracle.checkCalls("nullif ifnull || * -", operands, operands);
            oracle.checkCalls("if greatest coalesce", operands, operands, operands);
            for (Sample first : operands) {
                for (Sample second : operands) {
                    oracle.check(new Sample(
                            "(" + first.sql() + " IS DISTINCT FROM " + second.sql() + ")",
                            rules -> rules.distinctFrom(first.bind(rules), second.bind(rules))));
                    for (Sample third : operands) {
                        oracle.check(new Sample(
                                "(" + first.sql() + " BETWEEN " + second.sql() + " AND " + third.sql() + ")",
                                rules -> rules.between(first.bind(rules), second.bind(rules), third.bind(rules))));
                        oracle.check(new Sample(
                                "(" + first.sql() + " IN (" + second.sql() + ", " + third.sql() + "))",
                                rules -> rules.in(first.bind(rules), bindAll(rules, second, third))));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe"})
    void computesOnDatesAndTimes(String zone) throws SQLException {
        List<Sample> instants = Sample.values(
                "timestamptz",
                "2021-03-13 02:30:00|2021-03-15 01:30:00|2021-11-06 01:30:00|2021-11-07 23:30:00|2021-04-03 01:45:00"
                        + "|2021-10-03 12:00:00|1960-03-31 00:00:00.5");
        List<Sample> intervals =
                Sample.values("interval", "1 day|1 month 1 hour|1 day 23 hours|-1 year 1 day|0.000007 s");
        try (Oracle oracle = new Oracle(zone)) {
            oracle.checkCalls("+ -", instants, intervals);
            oracle.checkCalls("-", instants, instants);
            oracle.checkCalls("date_trunc date_part", texts("hour|day|month|timezone|timezone_minute"), instants);
            oracle.checkCalls("timezone", texts("Europe/Helsinki|utc|UTC+2|nowhere"), all("timestamp timestamptz"));
            oracle.checkCalls("+ -", all("date timestamp time"), intervals);
            oracle.checkCalls("* /", intervals, numbers("3|-7|1.5|0.333|0|1e30"));
        }
    }

    @Test
    void readsAndTruncatesParts() throws SQLException {
        String parts =
                "millennium|century|decade|year|quarter|month|week|day|hour|minute|second|millisecond|microsecond"
                        + "|dow|isodow|doy|isoyear|yearweek|era|epoch|julian|timezone|timezone_hour|MONS|nothing";
        List<Sample> operands = new ArrayList<>(all("date time timestamp timestamp_ms timestamptz interval"));
        operands.addAll(Sample.values("date", "2021-01-03|2018-12-31|2000-01-01"));
        operands.add(typed("interval", "-1234 months 45 days 104:05:06.789123"));
        try (Oracle oracle = new Oracle("UTC")) {
            oracle.allow("date_trunc\\('(millennium|century|decade)', '0044-03-15 \\(BC\\)'");
            oracle.allow("date_trunc\\('era'|'timezone\\w*', 'infinity'::date");
            oracle.allow("\\(NULL\\)\\) => \\w+ null <> error");
            oracle.allow("=> DOUBLE 3723.123456789 <> DOUBLE 3723.123456$");
            oracle.checkCalls("date_part date_trunc", texts(parts), operands);
            oracle.checkCalls("year dayofweek hour nanosecond epoch", ordinary());
            split("year|quarter|month|week|day|hour|minute|second|millisecond|microsecond|decade")
                    .forEach(unit -> Stream.of(number("3"), number("-1.5"), text("90"), text("x"), NULL)
                            .forEach(amount -> oracle.check(amount.interval(unit))));
        }
    }

    @Test
    void computesOnStrings() throws SQLException {
        List<Sample> counts = numbers("-40|-2|0|1|3|24|40");
        List<Sample> words = texts("|a|ö|x |you");
        try (Oracle oracle = new Oracle("UTC")) {
            oracle.checkCalls("length strlen lower upper trim ltrim rtrim", STRINGS);
            oracle.checkCalls("lower upper trim", texts("ßǆŉᾳıİΣẞȺ𐐀|\u00a0@AZ[`az{\u2003"));
            oracle.checkCalls("length lower chr", ordinary());
            oracle.checkCalls("substring", STRINGS, counts, counts);
            oracle.checkCalls("substring left right repeat", STRINGS, counts);
            oracle.checkCalls("contains starts_with ends_with strpos trim ltrim rtrim || concat", STRINGS, words);
            oracle.checkCalls("replace", STRINGS, words, texts("|longer"));
            oracle.checkCalls("chr", numbers("-1|65|233|8364|55296|128034|1114112"));
            oracle.checkCalls("|| concat", all("blob boolean"), all("blob decimal(4,1)"));
            oracle.checkCalls("octet_length", all("blob"));
            oracle.checkCalls("like ilike", STRINGS, texts("|%|_|A|h%|%YOU|%w_r%|h%o%o%u|%a%a%|%\\|%🐢 ___|%É%"));
            oracle.checkCalls("like ilike", texts("a%|ab|a#|a\\"), texts("a#%|A#b|a##|a\\|_#%"), texts("#||\\|##"));
            oracle.check(call("like", text("a"), text("a"), NULL));
        }
    }
}
