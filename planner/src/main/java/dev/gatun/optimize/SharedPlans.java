package dev.gatun.optimize;

import static java.util.Objects.requireNonNull;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.SharedPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** Walks over a plan and the shared plans that it reads, which visit each of those once. */
final class SharedPlans {
    private SharedPlans() {}

    static List<LogicalPlan.Shared> readersIn(LogicalPlan tree) {
        List<LogicalPlan.Shared> readers = new ArrayList<>();
        for (LogicalPlan node : Trees.nodes(tree)) {
            if (node instanceof LogicalPlan.Shared reader) {
                readers.add(reader);
            }
        }
        return readers;
    }

    /** How many readers each shared plan has. */
    static Map<SharedPlan, Integer> countReaders(LogicalPlan root) {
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
    static List<SharedPlan> readersFirst(LogicalPlan root) {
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

    /**
     * Rewrites each tree, those that it reads first.
     *
     * @param inlines whether a shared plan's readers get its rewritten tree itself
     */
    static LogicalPlan rewrite(
            LogicalPlan root, UnaryOperator<LogicalPlan> rule, BiPredicate<SharedPlan, LogicalPlan> inlines) {
        Map<SharedPlan, LogicalPlan> rewritten = new HashMap<>();
        UnaryOperator<LogicalPlan> link = node -> {
            if (!(node instanceof LogicalPlan.Shared reader)) {
                return node;
            }
            return Trees.select(requireNonNull(rewritten.get(reader.shared())), reader.columns());
        };
        for (SharedPlan shared : readersFirst(root).reversed()) {
            LogicalPlan tree = rule.apply(Trees.bottomUp(shared.plan(), link));
            rewritten.put(
                    shared,
                    inlines.test(shared, tree) ? tree : LogicalPlan.Shared.of(new SharedPlan(shared.name(), tree)));
        }
        return rule.apply(rewritten.isEmpty() ? root : Trees.bottomUp(root, link));
    }
}
