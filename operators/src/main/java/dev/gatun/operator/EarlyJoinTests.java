package dev.gatun.operator;

import dev.gatun.column.Batch;
import dev.gatun.join.JoinFilter;
import dev.gatun.join.index.KeyFilter;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One task's use of the filters that joins pass down: the strictest first, and a rest for one that drops little. */
public final class EarlyJoinTests {
    public record Test(int column, JoinFilter filter) {}

    private static final double MOST_USEFUL_SHARE = 0.75;
    private static final int LONGEST_REST = 64;

    /** Rows that it takes to judge a test. */
    private static final int WINDOW = 1024;

    private final List<Trial> trials = new ArrayList<>();

    EarlyJoinTests(List<Test> tests, Run run) {
        for (Test test : tests) {
            KeyFilter filter = test.filter().bind(run);
            if (filter != null) {
                trials.add(new Trial(test.column(), filter));
            }
        }
    }

    void narrow(Batch batch, Scratch scratch) {
        for (int index = 0; index < trials.size() && !batch.selection().isEmpty(); index++) {
            trials.get(index).narrow(batch, scratch);
            if (index > 0 && trials.get(index).share < trials.get(index - 1).share) {
                Collections.swap(trials, index, index - 1);
            }
        }
    }

    private static final class Trial {
        private final int column;
        private final KeyFilter filter;

        /** Of the rows that it last saw, those that passed. */
        private double share = 1;

        private int seen;
        private int passed;
        private int restLeft;
        private int nextRest = 1;

        Trial(int column, KeyFilter filter) {
            this.column = column;
            this.filter = filter;
        }

        void narrow(Batch batch, Scratch scratch) {
            if (restLeft > 0) {
                restLeft--;
                return;
            }
            seen += batch.selection().count();
            batch.narrow(filter.test(batch, column, scratch));
            passed += batch.selection().count();
            if (seen >= WINDOW) {
                share = (double) passed / seen;
                restLeft = share > MOST_USEFUL_SHARE ? nextRest : 0;
                nextRest = Math.clamp(2L * restLeft, 1, LONGEST_REST);
                seen = 0;
                passed = 0;
            }
        }
    }
}
