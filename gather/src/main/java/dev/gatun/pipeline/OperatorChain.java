package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import dev.gatun.schedule.Progress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task's instance of a {@link Flow}. Each call moves one batch through the operators, and may give no rows. */
final class OperatorChain implements Source.Reader {
    private final Source.Reader reader;
    private final List<Operator> operators;
    private final Run run;
    private final Scratch lasting;
    private final Scratch sourceScratch;
    private final List<Step> steps = new ArrayList<>();
    private long position;
    private boolean inputEnded;

    /** Allocates no native memory, which nothing would free if it failed halfway. */
    OperatorChain(Source.Reader reader, List<Operator> operators, Run run) {
        this.reader = reader;
        this.operators = operators;
        this.run = run;
        this.lasting = new Scratch(run.memory());
        this.sourceScratch = new Scratch(run.memory());
    }

    @Override
    public Pull next(Scratch unused) {
        while (steps.size() < operators.size()) {
            steps.add(new Step(operators.get(steps.size()).open(run, lasting), new Scratch(run.memory())));
        }
        for (int index = steps.size() - 1; index >= 0; index--) {
            Step step = steps.get(index);
            step.scratch.reset();
            if (step.unfinished != null) {
                return push(step.unfinished, index);
            }
        }
        if (inputEnded) {
            return Pull.Pause.FINISHED;
        }
        sourceScratch.reset();
        Pull pull = reader.next(sourceScratch);
        if (pull instanceof Pull.Rows rows) {
            position = rows.position();
            return push(rows.batch(), 0);
        }
        return pull;
    }

    @Override
    public void close() {
        steps.forEach(step -> step.scratch.close());
        Cleanup.all(sourceScratch::close, reader::close, lasting::close);
    }

    private Pull push(Batch input, int first) {
        Batch batch = input;
        for (int index = first; index < steps.size(); index++) {
            Step step = steps.get(index);
            if (step.unfinished == null && batch.selection().isEmpty()) {
                break;
            }
            Batch output = step.operator.apply(batch, step.scratch);
            Progress progress = step.operator.progress();
            step.unfinished = progress == Progress.HAS_MORE_OUTPUT ? batch : null;
            if (progress == Progress.FINISHED) {
                inputEnded = true;
                steps.subList(0, index).forEach(earlier -> earlier.unfinished = null);
            }
            batch = output;
        }
        return new Pull.Rows(batch, position);
    }

    private static final class Step {
        final Operator.Local operator;
        final Scratch scratch;

        /** The input for which the operator has more output. */
        @Nullable
        Batch unfinished;

        Step(Operator.Local operator, Scratch scratch) {
            this.operator = operator;
            this.scratch = scratch;
        }
    }
}
