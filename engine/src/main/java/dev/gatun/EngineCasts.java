package dev.gatun;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.dataset.Casts;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import dev.gatun.sql.SqlParser;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Lends the planner's type names and casts to the readers of files. */
final class EngineCasts implements Casts {
    private static final ZoneId UTC = ZoneId.of("UTC");

    @Override
    public Type type(String name) {
        try {
            return SqlParser.parseType(name);
        } catch (GatunException failure) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "\"" + name + "\" is not a type", failure);
        }
    }

    @Override
    public Value parse(String text, Type type) {
        return ConstantEvaluator.evaluate(cast(new Expression.Literal(Value.of(text)), type));
    }

    @Override
    public Column cast(Column column, Type type, Selection rows, Scratch scratch) {
        Evaluator evaluator = new Evaluator(List.of(cast(new Expression.Input(0, column.type()), type)), scratch);
        return evaluator
                .project(Batch.of(List.of(column), rows, scratch), scratch)
                .column(0);
    }

    /** A partition's instant has its offset, and widening keeps clear of zones, so any zone does. */
    static Expression cast(Expression value, Type type) {
        return new TypeRules(UTC, Instant.EPOCH).cast(value, type);
    }
}
