package dev.gatun.operator;

import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.type.Lane;
import java.util.List;

/**
 * Keeps the rows for which every condition is true. Each sees only the rows that passed those before it. Between the
 * cheap conditions and the others, it may also drop rows that a later join would.
 */
public record FilterOperator(List<Expression> conditions, List<EarlyJoinTests.Test> joinTests) implements Operator {
    public FilterOperator(List<Expression> conditions) {
        this(conditions, List.of());
    }

    @Override
    public List<Pipeline<?>> waitsFor() {
        return joinTests.stream()
                .flatMap(test -> test.filter().waitsFor().stream())
                .toList();
    }

    @Override
    public boolean dropsEveryRow(Run run) {
        return joinTests.stream().anyMatch(test -> test.filter().dropsEveryRow(run));
    }

    @Override
    public Local open(Run run, Scratch lasting) {
        Evaluator evaluator = new Evaluator(conditions, lasting);
        EarlyJoinTests early = new EarlyJoinTests(joinTests, run);
        int cheap = (int) conditions.stream().takeWhile(FilterOperator::isCheap).count();
        return (batch, scratch) -> {
            Evaluator.Pass pass = evaluator.over(batch, scratch);
            pass.filter(0, cheap);
            early.narrow(batch, scratch);
            pass.filter(cheap, conditions.size());
            return batch;
        };
    }

    /** Whether it is a few SIMD passes, which cost less than a join's test. */
    private static boolean isCheap(Expression condition) {
        return !condition.anyMatch(node -> node instanceof Expression.Call
                || node instanceof Expression.ColumnCall
                || node instanceof Expression.InList
                || node.type().lane() == Lane.VIEW
                || node.type().lane() == Lane.INT128);
    }
}
