package dev.gatun.reorder;

import dev.gatun.estimate.ColumnEstimate;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;

/** What a hash join costs, in nanoseconds, and so which of its sides to build. */
final class Costs {
    private static final double BUILD_ROW = 12;
    private static final double BUILD_COLUMN = 3;

    /** A build passes a filter down its probe side, so most rows without a match cost no more than this. */
    private static final double FILTERED_ROW = 1;

    private static final double PROBE_IN_CACHE = 4;
    private static final double PROBE_MISSING_CACHE = 12;
    private static final double ROWS_THAT_MISS = 1e6;
    private static final double PAIR = 2;
    private static final double PAIR_COLUMN = 1;
    private static final double AGGREGATED_ROW = 15;

    /** More than any plan that ends: the stream may not. */
    private static final double STREAM_BUILD = 1e15;

    /** Two relations with no more combinations may be crossed though they need not be. */
    private static final double TINY_PRODUCT = 64;

    private final JoinGraph graph;

    Costs(JoinGraph graph) {
        this.graph = graph;
    }

    static double ofAggregating(double rows) {
        return AGGREGATED_ROW * rows;
    }

    /** Whether two trees can be joined, and unless {@code mayCross}, whether something connects them. */
    boolean canJoin(JoinTree first, JoinTree second, boolean mayCross) {
        if (first.isLoneAttachment() || second.isLoneAttachment()) {
            JoinTree lone = first.isLoneAttachment() ? first : second;
            long left = first.tested() | second.tested();
            return left != 0 && (graph.attachment(lone).requires() & ~left) == 0;
        }
        if (mayCross || (first.neighbors() & second.relations()) != 0) {
            return true;
        }
        for (Link link : graph.region.links) {
            if (link.isDueAt(first, second)) {
                return true;
            }
        }
        return first.step() == null && second.step() == null && first.rows() * second.rows() <= TINY_PRODUCT;
    }

    /** The cheaper way to join two trees into {@code rows} rows. On a tie, the first is the probe side. */
    JoinTree join(JoinTree first, JoinTree second, double rows) {
        if (first.isLoneAttachment()) {
            return join(second, first, rows);
        }
        double pairs = pairs(first, second, rows);
        JoinKind kind = second.isLoneAttachment() ? graph.attachment(second).kind() : JoinKind.INNER;
        JoinKind flipped = second.isLoneAttachment() ? graph.attachment(second).flipped() : kind;
        JoinTree straight = tree(kind, first, second, pairs, rows);
        JoinTree turned = flipped == null ? straight : tree(flipped, second, first, pairs, rows);
        return turned.cost() < straight.cost() ? turned : straight;
    }

    /** How many pairs have equal keys, and so must be looked at. */
    double pairs(JoinTree first, JoinTree second, double rows) {
        double all = first.rows() * second.rows();
        if (first.isLoneAttachment() || second.isLoneAttachment()) {
            return all
                    * graph.matches((first.isLoneAttachment() ? first : second).firstRelation())
                            .share();
        }
        boolean hasKey = (first.neighbors() & second.relations()) != 0;
        double pairs = rows;
        for (int index = 0; index < graph.region.links.size(); index++) {
            Link link = graph.region.links.get(index);
            if (link.keyBetween(first.relations(), second.relations()) != null) {
                hasKey = true;
            } else if (link.isDueAt(first, second)) {
                pairs /= graph.linkShare(index);
            }
        }
        return hasKey ? Math.min(pairs, all) : all;
    }

    private JoinTree tree(JoinKind kind, JoinTree probe, JoinTree build, double pairs, double rows) {
        boolean filters = !kind.keepsUnmatchedLeft();
        double probed = filters ? Math.min(probe.rows(), pairs) : probe.rows();
        double saved = filters && probe.avoidable() > 0 ? saved(probe, build) : 0;
        // Probe rows stay where they are, unless they must be repeated for several matches.
        int fetched = build.width() + (rows > 2 * probe.rows() ? probe.width() : 0);
        double own = build.rows() * (BUILD_ROW + BUILD_COLUMN * build.width())
                + probe.rows() * FILTERED_ROW
                + probed * (PROBE_IN_CACHE + PROBE_MISSING_CACHE * Math.min(1, build.rows() / ROWS_THAT_MISS))
                + pairs * PAIR
                + rows * PAIR_COLUMN * fetched;
        long streams = build.relations() & graph.streams();
        if (streams != 0) {
            // Of several streams, the one written first is the likeliest to be endless.
            own += STREAM_BUILD * ((streams & Long.lowestOneBit(graph.streams())) != 0 ? 2 : 1);
        }
        long relations = probe.relations() | build.relations();
        return new JoinTree(
                relations,
                relations,
                probe.neighbors() | build.neighbors(),
                rows,
                probe.width() + build.width(),
                probe.cost() + build.cost() + own - saved,
                probe.avoidable() + build.avoidable() - saved,
                new JoinTree.Step(kind, probe, build));
    }

    /** The build's filter passes below an aggregation by the join's key, which then sees fewer rows. */
    private double saved(JoinTree probe, JoinTree build) {
        double saved = 0;
        for (JoinKey key : graph.keys(probe, build)) {
            double avoidable = Math.min(probe.avoidable(), graph.avoidable(key.left()));
            if (avoidable > 0) {
                ColumnEstimate built = graph.columns.of(key.right());
                double domain =
                        Math.max(built.domain(), graph.columns.of(key.left()).domain());
                saved = Math.max(saved, avoidable * (1 - Math.min(build.rows(), built.distinct()) / domain));
            }
        }
        return saved;
    }
}
