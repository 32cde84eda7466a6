package dev.gatun.typing;

import static dev.gatun.typing.Rows.RULES;
import static dev.gatun.typing.Rows.evaluate;
import static dev.gatun.typing.Rows.input;
import static dev.gatun.typing.Rows.truth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.GatunException;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random columns, against BigDecimal, regular expressions and round trips. */
class PropertiesTest {
    private static final int ROWS = 100;

    private final Random random = new Random(20_240_229);

    @Test
    void decimalArithmeticIsExactOrOverflows() {
        for (int round = 0; round < 600; round++) {
            DecimalType left = decimalType();
            DecimalType right = decimalType();
            String operator = List.of("+", "-", "*", "%").get(round % 4);
            if (left.scale() + right.scale() > 38) {
                continue;
            }
            Expression call = RULES.call(operator, List.of(input(0, left), input(1, right)));
            if (!(call.type() instanceof DecimalType result)) {
                continue;
            }
            List<List<Value>> fitting = List.of(new ArrayList<>(), new ArrayList<>());
            List<Value> expected = new ArrayList<>();
            int failures = 0;
            for (int row = 0; row < ROWS; row++) {
                Value first = exact(left);
                Value second = exact(right);
                Value answer = answer(operator, decimal(first), decimal(second), result);
                if (answer != null) {
                    fitting.get(0).add(first);
                    fitting.get(1).add(second);
                    expected.add(answer);
                } else if (failures++ < 3) {
                    assertThat(call.canFail()).isTrue();
                    assertThatThrownBy(() -> evaluate(call, List.of(List.of(first), List.of(second))))
                            .as("%s %s %s", first, operator, second)
                            .isInstanceOf(GatunException.class);
                }
            }
            assertThat(evaluate(call, fitting))
                    .as("%s %s %s", left, operator, right)
                    .isEqualTo(expected);
        }
    }

    @Test
    void exactCastsRoundHalfAwayFromZero() {
        for (int round = 0; round < 400; round++) {
            Type source = exactType();
            Type target = exactType();
            List<Value> values = column(source);
            List<Value> expected = values.stream()
                    .map(value -> Objects.requireNonNullElse(fit(decimal(value), target), new Value.Null(target)))
                    .toList();
            Expression text = RULES.cast(input(0, source), PrimitiveType.VARCHAR);
            assertThat(evaluate(RULES.tryCast(input(0, source), target), List.of(values)))
                    .isEqualTo(expected);
            assertThat(evaluate(RULES.tryCast(text, target), List.of(values))).isEqualTo(expected);
        }
    }

    @Test
    void exactNumbersBecomeTheNearestDouble() {
        for (int round = 0; round < 200; round++) {
            Type source = exactType();
            List<Value> values = column(source);
            List<Value> doubles = evaluate(RULES.cast(input(0, source), PrimitiveType.DOUBLE), List.of(values));
            for (int row = 0; row < ROWS; row++) {
                double nearest =
                        decimal(values.get(row)).round(new MathContext(40)).doubleValue();
                // Ten to a scale past 27 has more than 64 significant bits.
                double slack = ExactTypes.scale(source) > 27 ? Math.ulp(nearest) : 0;
                assertThat(((Value.Floating) doubles.get(row)).number()).isBetween(nearest - slack, nearest + slack);
            }
        }
    }

    @Test
    void exactComparisonsLoseNothing() {
        for (int round = 0; round < 600; round++) {
            Type left = exactType();
            Type right = exactType();
            Comparison comparison = Comparison.values()[round % 6];
            List<Value> lefts = column(left);
            Value near = fit(decimal(lefts.getFirst()), right);
            Value constant = near != null && random.nextBoolean() ? near : exact(right);
            List<Integer> orders = lefts.stream()
                    .map(value -> decimal(value).compareTo(decimal(constant)))
                    .toList();
            List<Value> expected = orders.stream()
                    .map(order -> truth(holds(comparison, order)))
                    .toList();
            List<List<Value>> columns = List.of(lefts, Collections.nCopies(ROWS, constant));
            Expression literal = new Expression.Literal(constant);

            Expression againstLiteral = RULES.compare(comparison.mirrored(), literal, input(0, left));
            assertThat(againstLiteral.children().getFirst()).isEqualTo(input(0, left));
            assertThat(evaluate(againstLiteral, columns)).isEqualTo(expected);
            assertThat(evaluate(RULES.compare(comparison, input(0, left), input(1, right)), columns))
                    .isEqualTo(expected);
            assertThat(evaluate(RULES.in(input(0, left), List.of(literal)), columns))
                    .isEqualTo(orders.stream().map(order -> truth(order == 0)).toList());
        }
    }

    @Test
    void likeAgreesWithARegularExpression() {
        Expression text = input(0, PrimitiveType.VARCHAR);
        for (int round = 0; round < 1500; round++) {
            String name = round % 4 == 0 ? "ilike" : "like";
            boolean escaped = round % 3 == 0;
            String pattern = word(7, "%", "%", "%", "a", "a", "É", "🐢", "\\", round % 2 == 0 ? "_" : "a", "#%", "##");
            Pattern regex = regex(pattern, escaped, name.equals("ilike"));
            List<Value> texts = Stream.generate(
                            () -> Value.of(word(16, "a", "a", "a", "A", "É", "é", "🐢", "%", "#", "\\")))
                    .limit(ROWS)
                    .toList();
            List<Value> expected = texts.stream()
                    .map(each -> truth(regex.matcher(Rows.text(each)).matches()))
                    .toList();
            List<List<Value>> columns = List.of(texts, Collections.nCopies(ROWS, Value.of(pattern)));
            for (Expression given : List.of(new Expression.Literal(Value.of(pattern)), input(1, text.type()))) {
                List<Expression> arguments = List.of(text, given, new Expression.Literal(Value.of("#")));
                assertThat(evaluate(RULES.call(name, arguments.subList(0, escaped ? 3 : 2)), columns))
                        .as(pattern)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"date", "timestamp", "timestamp_ns", "timestamptz", "timestamptz_ns", "double", "float"})
    void textReadsBackAsTheSameValue(String name) {
        TypeRules rules = new TypeRules(ZoneId.of("Europe/Amsterdam"), Instant.EPOCH);
        Type type = Sample.type(name);
        List<Value> values = Stream.generate(() -> anyBits(type))
                .filter(value ->
                        !value.equals(Value.of(type, type.lane() == Lane.INT ? Integer.MIN_VALUE : Long.MIN_VALUE)))
                .limit(3000)
                .toList();
        assertThat(evaluate(rules.cast(rules.cast(input(0, type), PrimitiveType.VARCHAR), type), List.of(values)))
                .isEqualTo(values);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"date", "time_s", "time_ns", "timestamp_s", "timestamptz_s", "timestamptz_ns", "duration_s"})
    void anyBitsHaveADistinctText(String name) {
        TypeRules rules = new TypeRules(ZoneId.of("Pacific/Apia"), Instant.EPOCH);
        Type type = Sample.type(name);
        List<Value> values =
                Stream.generate(() -> anyBits(type)).distinct().limit(2000).toList();
        assertThat(evaluate(rules.cast(input(0, type), PrimitiveType.VARCHAR), List.of(values)))
                .doesNotHaveDuplicates();
    }

    @Test
    void tryCastNeverFailsOnDamagedText() {
        List<Value> texts = Stream.generate(() -> Value.of(word(
                        8,
                        "2020-01-02",
                        "-",
                        ":",
                        " ",
                        "9",
                        "99999999999",
                        ".",
                        "e",
                        "_",
                        "+",
                        "T",
                        "day",
                        "0x",
                        "\\x",
                        "é")))
                .limit(4000)
                .toList();
        Sample.split(
                        "boolean|tinyint|ubigint|decimal(38,9)|float|double|date|time|timestamptz_ns|interval|duration|blob")
                .map(Sample::type)
                .forEach(type -> assertThat(
                                evaluate(RULES.tryCast(input(0, PrimitiveType.VARCHAR), type), List.of(texts)))
                        .anyMatch(Value.Null.class::isInstance));
    }

    /** Null for an error. An operand of a sum must itself fit the result's scale. */
    private static Value answer(String operator, BigDecimal left, BigDecimal right, Type result) {
        return switch (operator) {
            case "*" -> fit(left.multiply(right), result);
            case "%" -> right.signum() == 0 ? null : fit(left.remainder(right), result);
            default ->
                fit(left, result) == null || fit(right, result) == null
                        ? null
                        : fit(operator.equals("+") ? left.add(right) : left.subtract(right), result);
        };
    }

    private static boolean holds(Comparison comparison, int order) {
        return comparison.symbol().contains(order == 0 ? "=" : order < 0 ? "<" : ">");
    }

    private static Pattern regex(String pattern, boolean escaped, boolean anyCase) {
        StringBuilder regex = new StringBuilder();
        Iterator<String> characters =
                pattern.codePoints().mapToObj(Character::toString).iterator();
        while (characters.hasNext()) {
            String next = characters.next();
            regex.append(
                    switch (next) {
                        case "%" -> ".*";
                        case "_" -> ".";
                        default -> Pattern.quote(escaped && next.equals("#") ? characters.next() : next);
                    });
        }
        return Pattern.compile(regex.toString(), anyCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0);
    }

    private static BigDecimal decimal(Value value) {
        return new BigDecimal(((Value.Integral) value).bits(), ExactTypes.scale(value.type()));
    }

    private static Value fit(BigDecimal number, Type type) {
        BigInteger bits =
                number.setScale(ExactTypes.scale(type), RoundingMode.HALF_UP).unscaledValue();
        return ExactTypes.holds(type, bits) ? new Value.Integral(type, bits) : null;
    }

    private String word(int longest, String... pieces) {
        return random.ints(random.nextInt(longest + 1), 0, pieces.length)
                .mapToObj(index -> pieces[index])
                .collect(Collectors.joining());
    }

    private DecimalType decimalType() {
        int precision = random.nextBoolean()
                ? random.nextInt(1, 39)
                : List.of(18, 19, 38).get(random.nextInt(3));
        return new DecimalType(precision, random.nextInt(random.nextInt(precision + 1) + 1));
    }

    private Type exactType() {
        return random.nextBoolean()
                ? decimalType()
                : PrimitiveType.values()[PrimitiveType.TINYINT.ordinal() + random.nextInt(8)];
    }

    private List<Value> column(Type type) {
        return Stream.generate(() -> exact(type)).limit(ROWS).toList();
    }

    /** Of any length in bits, and often at an end of the type's range. */
    private Value exact(Type type) {
        BigInteger bits =
                new BigInteger(random.nextInt(ExactTypes.greatest(type).bitLength() + 2), random);
        BigInteger signed = random.nextBoolean() ? bits : bits.negate();
        return new Value.Integral(type, signed.min(ExactTypes.greatest(type)).max(ExactTypes.least(type)));
    }

    private Value anyBits(Type type) {
        long edge = List.of(Long.MIN_VALUE, -Long.MAX_VALUE, Long.MAX_VALUE - 1, Long.MAX_VALUE)
                .get(random.nextInt(4));
        long bits = random.nextInt(50) == 0 ? edge : random.nextLong() >> random.nextInt(40);
        return switch (type.lane()) {
            case INT -> Value.of(type, bits >> 32);
            case FLOAT -> new Value.Floating(type, Float.intBitsToFloat(random.nextInt()));
            case DOUBLE -> new Value.Floating(type, random.nextBoolean() ? Double.longBitsToDouble(bits) : bits / 1e9);
            default -> Value.of(type, bits);
        };
    }
}
