package dev.gatun.operator;

import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Run;
import java.util.List;

/** Keeps the rows for which every condition is true. Each sees only the rows that passed those before it. */
public record FilterOperator(List<Expression> conditions) implements Operator {
    @Override
    public Local open(Run run, Scratch lasting) {
        Evaluator evaluator = new Evaluator(conditions, lasting);
        return (batch, scratch) -> {
            evaluator.filter(batch, scratch);
            return batch;
        };
    }
}
