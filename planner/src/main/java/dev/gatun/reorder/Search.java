package dev.gatun.reorder;

import static java.util.Objects.requireNonNull;

import dev.gatun.estimate.Estimate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cheap tree, bushy if that is best. Up to ten relations it is the cheapest, by dynamic programming over
 * connected subsets. More are first brought down to that by making the smallest joins, as in Fegaras's greedy operator
 * ordering.
 */
record Search(JoinGraph graph, Costs costs) {
    private static final int MOST_EXACT = 10;

    /** Each step of the exact search costs more in a larger graph, so less is left to it. */
    private static final int LARGE_GRAPH = 20;

    private static final int MOST_EXACT_IF_LARGE = 7;

    private record Candidate(JoinTree first, JoinTree second, boolean isCross, double rows, double size) {}

    JoinTree cheapest(List<JoinTree> leaves) {
        int most = leaves.size() > LARGE_GRAPH ? MOST_EXACT_IF_LARGE : MOST_EXACT;
        List<JoinTree> parts = leaves.size() > most ? greedy(leaves, most) : leaves;
        JoinTree connected = exact(parts, false);
        return connected != null ? connected : requireNonNull(exact(parts, true));
    }

    private @Nullable JoinTree exact(List<JoinTree> parts, boolean mayCross) {
        @Nullable JoinTree[] best = new JoinTree[1 << parts.size()];
        for (int set = 1; set < best.length; set++) {
            int others = set & (set - 1);
            JoinTree cheapest = others == 0 ? parts.get(Integer.numberOfTrailingZeros(set)) : null;
            for (int part = others; part != 0; part = (part - 1) & others) {
                JoinTree first = best[set ^ part];
                JoinTree second = best[part];
                if (first != null && second != null && costs.canJoin(first, second, mayCross)) {
                    double rows =
                            cheapest != null ? cheapest.rows() : graph.rows(first.relations() | second.relations());
                    JoinTree joined = costs.join(first, second, rows);
                    cheapest = cheapest == null || joined.cost() < cheapest.cost() ? joined : cheapest;
                }
            }
            best[set] = cheapest;
        }
        return best[best.length - 1];
    }

    private List<JoinTree> greedy(List<JoinTree> leaves, int count) {
        Queue<Candidate> candidates =
                new PriorityQueue<>(Comparator.comparing(Candidate::isCross).thenComparingDouble(Candidate::size));
        Map<Long, JoinTree> parts = new LinkedHashMap<>();
        leaves.forEach(leaf -> add(leaf, parts, candidates));
        while (parts.size() > count) {
            Candidate next = candidates.remove();
            if (parts.containsKey(next.first().relations())
                    && parts.containsKey(next.second().relations())) {
                parts.remove(next.first().relations());
                parts.remove(next.second().relations());
                add(costs.join(next.first(), next.second(), next.rows()), parts, candidates);
            }
        }
        return List.copyOf(parts.values());
    }

    private void add(JoinTree part, Map<Long, JoinTree> parts, Queue<Candidate> candidates) {
        for (JoinTree other : parts.values()) {
            if (costs.canJoin(other, part, false)) {
                double rows = graph.rows(other.relations() | part.relations());
                candidates.add(new Candidate(other, part, false, rows, Math.max(rows, costs.pairs(other, part, rows))));
            } else if (costs.canJoin(other, part, true)) {
                double rows = other.rows() * part.rows();
                candidates.add(new Candidate(other, part, true, Math.min(rows, Estimate.MOST_ROWS), rows));
            }
        }
        parts.put(part.relations(), part);
    }
}
