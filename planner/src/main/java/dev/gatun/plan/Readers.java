package dev.gatun.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the readers of shared plans, visiting each of those plans once. */
public final class Readers {
    private Readers() {}

    public static List<LogicalPlan.Shared> readersIn(LogicalPlan tree) {
        List<LogicalPlan.Shared> readers = new ArrayList<>();
        for (LogicalPlan node : Plans.nodes(tree)) {
            if (node instanceof LogicalPlan.Shared reader) {
                readers.add(reader);
            }
        }
        return readers;
    }

    /** How many readers each shared plan has. */
    public static Map<SharedPlan, Integer> countReaders(LogicalPlan root) {
        Map<SharedPlan, Integer> counts = new HashMap<>();
        Deque<LogicalPlan> trees = new ArrayDeque<>(List.of(root));
        while (!trees.isEmpty()) {
            for (LogicalPlan.Shared reader : readersIn(trees.removeFirst())) {
                if (counts.merge(reader.shared(), 1, Integer::sum) == 1) {
                    trees.add(reader.shared().plan());
                }
            }
        }
        return counts;
    }

    /** Every shared plan, each after all those that read it. */
    public static List<SharedPlan> readersFirst(LogicalPlan root) {
        Map<SharedPlan, Integer> unseen = countReaders(root);
        List<SharedPlan> ordered = new ArrayList<>();
        for (int next = -1; next < ordered.size() && !unseen.isEmpty(); next++) {
            for (LogicalPlan.Shared reader :
                    readersIn(next < 0 ? root : ordered.get(next).plan())) {
                if (unseen.merge(reader.shared(), -1, Integer::sum) == 0) {
                    ordered.add(reader.shared());
                }
            }
        }
        return ordered;
    }
}
