package dev.gatun.window;

import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What one task keeps from batch to batch. */
public final class Workspace implements AutoCloseable {
    private final Scratch lasting;
    private final Scratch perBlock;
    private final Map<Expression, Evaluator> evaluators = new HashMap<>();
    private final Map<Object, Object> states = new HashMap<>();

    Workspace(MemoryPool pool) {
        this.lasting = new Scratch(pool);
        this.perBlock = new Scratch(pool);
    }

    Evaluator evaluator(Expression expression) {
        return evaluators.computeIfAbsent(expression, _ -> new Evaluator(List.of(expression), lasting));
    }

    /** This task's state under {@code owner}, made on first use with memory of its own, until the block changes. */
    @SuppressWarnings("unchecked")
    public <S> S state(Object owner, Function<Scratch, S> initial) {
        return (S) states.computeIfAbsent(owner, _ -> initial.apply(perBlock.child()));
    }

    void leaveBlock() {
        states.clear();
        perBlock.reset();
    }

    @Override
    public void close() {
        perBlock.close();
        lasting.close();
    }
}
