package dev.gatun.typing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** An expression in two forms: as SQL for DuckDB, and as calls to the type rules. */
record Sample(String sql, Function<TypeRules, Expression> binder) {
    static final Sample NULL = new Sample("NULL", _ -> Constants.nullOf(PrimitiveType.NULL));

    static Sample text(String text) {
        return new Sample("'" + text.replace("'", "''") + "'", _ -> new Expression.Literal(Value.of(text)));
    }

    static Sample number(String digits) {
        return new Sample("(" + digits + ")", rules -> rules.number(digits));
    }

    static Sample typed(String type, String text) {
        return text(text).cast(type);
    }

    /** Values of one type, given with {@code |} between them. */
    static List<Sample> values(String type, String texts) {
        return split(texts).map(text -> typed(type, text)).toList();
    }

    static List<Sample> texts(String texts) {
        return split(texts).map(Sample::text).toList();
    }

    static List<Sample> numbers(String texts) {
        return split(texts).map(Sample::number).toList();
    }

    static Stream<String> split(String texts) {
        return Stream.of(texts.split("\\|", -1));
    }

    static Sample call(String name, Sample... arguments) {
        List<String> sql = Stream.of(arguments).map(Sample::sql).toList();
        String written;
        if (name.endsWith("like")) {
            written = sql.get(0) + " " + name + " " + sql.get(1) + (sql.size() == 3 ? " ESCAPE " + sql.get(2) : "");
        } else if (Character.isLetter(name.charAt(0))) {
            written = name + "(" + String.join(", ", sql) + ")";
        } else {
            written = (sql.size() == 2 ? sql.getFirst() : "") + " " + name + " " + sql.getLast();
        }
        return new Sample("(" + written + ")", rules -> rules.call(name, bindAll(rules, arguments)));
    }

    static List<Expression> bindAll(TypeRules rules, Sample... samples) {
        return Stream.of(samples).map(sample -> sample.bind(rules)).toList();
    }

    static Type type(String name) {
        List<String> parts = List.of(name.split("[(,)]"));
        return TypeRules.typeNamed(
                parts.getFirst(), parts.stream().skip(1).map(Integer::valueOf).toList());
    }

    Expression bind(TypeRules rules) {
        return binder.apply(rules);
    }

    Sample cast(String type) {
        return new Sample(sql + "::" + type, rules -> rules.cast(bind(rules), type(type)));
    }

    Sample tryCast(String type) {
        return new Sample("TRY_CAST(" + sql + " AS " + type + ")", rules -> rules.tryCast(bind(rules), type(type)));
    }

    Sample compare(Comparison comparison, Sample other) {
        return new Sample(
                "(" + sql + " " + comparison.symbol() + " " + other.sql + ")",
                rules -> rules.compare(comparison, bind(rules), other.bind(rules)));
    }

    Sample interval(String unit) {
        return new Sample("(INTERVAL (" + sql + ") " + unit + ")", rules -> rules.interval(bind(rules), unit));
    }

    /** The type and text of the value, or {@code error}. */
    String outcome(TypeRules rules) {
        try {
            Expression expression = bind(rules);
            Value value = ConstantEvaluator.evaluate(expression);
            assertThat(value.type()).as(sql).isEqualTo(expression.type());
            Value text = ConstantEvaluator.evaluate(rules.cast(new Expression.Literal(value), PrimitiveType.VARCHAR));
            return value.type() + " " + (text instanceof Value.Bytes bytes ? bytes.text() : null);
        } catch (GatunException failure) {
            assertThat(failure.code()).as(sql).isNotEqualTo(ErrorCode.INTERNAL);
            return "error";
        }
    }
}
