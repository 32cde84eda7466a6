package dev.gatun.functions;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The math functions against DuckDB's, on seeded values and those at the edges of their domains. */
class MathFunctionsTest {
    private final Random random = new Random(Long.getLong("gatun.seed", 1));

    @Test
    void doubles() throws SQLException {
        List<String> values = new ArrayList<>(List.of(
                "0 -0.0 1 -1 2 -2 3 8 0.5 -0.5 1.5 2.5 -2.5 0.49999999999999994 1.0000001 4503599627370497 171 172 1e-300 1e300 -1e300 5e-324 1.7e308 inf -inf nan"
                        .split(" ", -1)));
        random.doubles(100, -1, 1)
                .forEach(each -> values.add(Double.toString(Math.scalb(each, random.nextInt(-3, 7)))));
        try (Pair pair = new Pair("UTC")) {
            pair.load("x::DOUBLE AS a, y::DOUBLE AS b", values, values.reversed());
            for (String name :
                    "cbrt exp ln log log2 log10 sin cos tan cot asin acos atan sinh cosh tanh asinh acosh atanh gamma"
                            .split(" ", -1)) {
                pair.near(name + "(a)");
            }
            // Near its roots, which are irrational below zero, only the absolute error is small.
            pair.near("lgamma(a) + 1", "lgamma(abs(a))", "atan2(a, b)", "log(a, b)", "pow(a, b)");
            pair.same("sqrt(a)", "degrees(a)", "radians(a)", "even(a)", "round(a)", "trunc(a)", "signbit(a)", "pi()");
            pair.same(
                    "round_even(a, 0)",
                    "round_even(a, 2)",
                    "round_even(a, -1)",
                    "fdiv(a, b)",
                    "fmod(a, b)",
                    "nextafter(a, b)");
            pair.same("fmod(TRY_CAST(a AS FLOAT), 2)::DOUBLE", "nextafter(TRY_CAST(a AS FLOAT), 0)::DOUBLE");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "TINYINT, -128, 127",
        "UTINYINT, 0, 255",
        "INTEGER, -2147483648, 2147483647",
        "UINTEGER, 0, 4294967295",
        "BIGINT, -9223372036854775808, 9223372036854775807",
        "UBIGINT, 0, 18446744073709551615",
        "HUGEINT, -9223372036854775807000, 9223372036854775807000"
    })
    void bits(String type, String least, String greatest) throws SQLException {
        String small = least.equals("0") ? "6" : "-6";
        try (Pair pair = new Pair("UTC")) {
            pair.load(
                    "x::%s AS a, y::%1$s AS b".formatted(type),
                    List.of(least, greatest, greatest, small, small, "0", "1", "1", "1", "1", "1", "3", "12", least),
                    List.of(greatest, "0", "1", "1", "70", "100", "7", "31", "32", "63", "64", "5", small, "8"));
            pair.same(
                    "xor(a, b)",
                    "bit_count(a)",
                    "\"&\"(a, b)",
                    "\"|\"(a, b)",
                    "\"~\"(a)",
                    "\"<<\"(a, b)",
                    "\">>\"(a, b)");
        }
    }

    @Test
    void integersAndDecimals() throws SQLException {
        try (Pair pair = new Pair("UTC")) {
            List<String> values = random.longs(100, -400, 400)
                    .mapToObj(each -> Long.toString(each * 5))
                    .toList();
            pair.load("x::BIGINT AS a, y::INTEGER AS b", values, values.reversed());
            pair.same(
                    "gcd(a, b)",
                    "lcm(a, b)",
                    "gcd(a::HUGEINT, b)",
                    "fdiv(a, b)",
                    "round_even(a, -1)",
                    "round_even(b, -2)");
            pair.same("factorial(abs(b) % 34)", "binom(abs(b) % 113, (abs(a) % 61)::INT)");
            for (String type : List.of("DECIMAL(9,3)", "DECIMAL(38,30)")) {
                for (int places = -1; places <= 2; places++) {
                    pair.same(
                            "round_even((a * 0.01)::" + type + ", " + places + ")",
                            "round((a * 0.01)::" + type + ", " + places + ")");
                }
            }
        }
    }
}
