package dev.gatun.operator;

import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Run;
import java.util.List;

/** Gives a column for each expression, computed only when, and for the rows that, a later step needs it. */
public record ProjectOperator(List<Expression> expressions) implements Operator {
    @Override
    public Local open(Run run, Scratch lasting) {
        return new Evaluator(expressions, lasting)::project;
    }
}
