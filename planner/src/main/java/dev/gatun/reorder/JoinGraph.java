package dev.gatun.reorder;

import static java.util.Objects.requireNonNull;

import dev.gatun.estimate.ColumnEstimate;
import dev.gatun.estimate.Estimate;
import dev.gatun.estimate.Estimator;
import dev.gatun.estimate.Matches;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Lane;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** A region with its estimates. The rows of a set of relations do not depend on the order in which it is joined. */
final class JoinGraph {
    /** A test for the nulls of an outer join finds more than its relation's column has. */
    private static final double LEAST_PADDED = 0.1;

    /** Two relations that share several keys match more often than if the keys were independent. */
    private record Composite(long partner, double logGain) {}

    final Region region;
    final Estimate columns;

    private final Estimator estimator;
    private final List<Estimate> relations;
    private final List<EqualClass> classes;
    private final List<List<Composite>> composites = new ArrayList<>();
    private final double[] logRows;
    private final double[] linkShares;
    private final Map<Integer, Matches> matches = new HashMap<>();
    private long streams;

    JoinGraph(Region region, Estimator estimator) {
        this.region = region;
        this.estimator = estimator;
        this.relations = region.relations.stream().map(estimator::of).toList();
        this.columns = columns(region, relations);
        // A key is best taken from where its filter saves most, and where it is not carried in a build.
        Comparator<EqualClass.Member> gain = Comparator.comparingDouble(member -> avoidable(member.expression())
                + relations.get(Long.numberOfTrailingZeros(member.relation())).rows());
        this.classes = EqualClass.of(region, columns, gain.reversed());
        this.linkShares = region.links.stream().mapToDouble(this::share).toArray();
        this.logRows = new double[relations.size()];
        List<BitSet> classesOf = new ArrayList<>();
        for (int relation = 0; relation < relations.size(); relation++) {
            streams |= relations.get(relation).isStream() ? 1L << relation : 0;
            logRows[relation] = Math.log(Math.max(factor(relation), 1 / Estimate.MOST_ROWS));
            classesOf.add(classesOf(1L << relation));
            composites.add(composites(relation, classesOf));
        }
    }

    /** A tree for each relation. */
    List<JoinTree> leaves(IntPredicate wantedOutputs) {
        int[] widths = new int[relations.size()];
        for (int output = 0; output < region.outputs.size(); output++) {
            int column = region.outputs.get(output);
            if (wantedOutputs.test(output)) {
                widths[region.owners.get(column)] += region.types.get(column).lane() == Lane.VIEW ? 3 : 1;
            }
        }
        double[] avoidable = new double[relations.size()];
        for (int column = 0; column < region.types.size(); column++) {
            int owner = region.owners.get(column);
            avoidable[owner] = Math.max(avoidable[owner], avoidable(column));
        }
        List<JoinTree> leaves = new ArrayList<>();
        for (int relation = 0; relation < relations.size(); relation++) {
            long set = 1L << relation;
            long neighbors = 0;
            for (EqualClass equal : classes) {
                neighbors |= (equal.relations() & set) != 0 ? equal.relations() : 0;
            }
            double rows = relations.get(relation).rows();
            long tested = set & ~region.attached();
            leaves.add(new JoinTree(
                    set, tested, neighbors, rows, widths[relation], avoidable[relation], avoidable[relation], null));
        }
        return leaves;
    }

    /** How many rows the join of {@code set} gives. */
    double rows(long set) {
        double log = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            int relation = Long.numberOfTrailingZeros(rest);
            log += logRows[relation];
            for (Composite composite : composites.get(relation)) {
                if ((composite.partner() & set) != 0) {
                    log += composite.logGain();
                    break;
                }
            }
        }
        for (EqualClass equal : classes) {
            log += equal.logShare(set);
        }
        for (int link = 0; link < linkShares.length; link++) {
            log += region.links.get(link).isWithin(set) ? Math.log(linkShares[link]) : 0;
        }
        return Math.clamp(Math.exp(log), 1, Estimate.MOST_ROWS);
    }

    double linkShare(int link) {
        return linkShares[link];
    }

    /** How the keys of an attachment match, its conditions aside. */
    Matches matches(int attached) {
        return requireNonNull(matches.get(attached));
    }

    long streams() {
        return streams;
    }

    /** The keys of the join of two trees. */
    List<JoinKey> keys(JoinTree left, JoinTree right) {
        if (right.isLoneAttachment()) {
            return attachment(right).keys();
        }
        if (left.isLoneAttachment()) {
            return attachment(left).keys().stream().map(Attachment::flip).toList();
        }
        List<JoinKey> keys = new ArrayList<>();
        classes.forEach(equal -> equal.addKeys(left.relations(), right.relations(), keys));
        for (Link link : region.links) {
            JoinKey key = link.keyBetween(left.relations(), right.relations());
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    Attachment attachment(JoinTree lone) {
        return requireNonNull(region.attachments.get(lone.firstRelation()));
    }

    /** The cost of the aggregation that has {@code key} among its group keys, if there is one. */
    double avoidable(Expression key) {
        return key instanceof Expression.Input input ? avoidable(input.column()) : 0;
    }

    private double avoidable(int regionColumn) {
        int owner = region.owners.get(regionColumn);
        // A mark is not among its relation's columns.
        int column = Collections.binarySearch(region.columnsOf(owner), regionColumn);
        LogicalPlan plan = region.relations.get(owner);
        while (column >= 0 && (plan instanceof LogicalPlan.Project || plan instanceof LogicalPlan.Filter)) {
            if (plan instanceof LogicalPlan.Project project) {
                column = project.expressions().get(column) instanceof Expression.Input input ? input.column() : -1;
            }
            plan = plan.inputs().getFirst();
        }
        return plan instanceof LogicalPlan.Aggregate groups
                        && column >= 0
                        && column < groups.keys().size()
                ? Costs.ofAggregating(estimator.rows(groups.input()))
                : 0;
    }

    private static Estimate columns(Region region, List<Estimate> relations) {
        List<Estimate> parts = new ArrayList<>();
        for (int relation = 0; relation < relations.size(); relation++) {
            parts.add(relations.get(relation));
            Attachment join = region.attachments.get(relation);
            if (join != null && join.kind() == JoinKind.MARK) {
                parts.add(Estimate.mark());
            }
        }
        return Estimate.sideBySide(parts);
    }

    /** By how much a relation multiplies the rows of those that it joins, before the conditions between them. */
    private double factor(int relation) {
        double rows = relations.get(relation).rows();
        Attachment join = region.attachments.get(relation);
        if (join == null) {
            return rows;
        }
        List<ColumnEstimate> left =
                join.keys().stream().map(key -> columns.of(key.left())).toList();
        List<ColumnEstimate> right =
                join.keys().stream().map(key -> columns.of(key.right())).toList();
        matches.put(relation, Matches.of(1, left, rows, right, 1));
        double kept = columns.selectivity(new Expression.And(join.conditions()));
        return Matches.of(1, left, rows, right, kept).rows(join.kind(), 1, rows);
    }

    private double share(Link link) {
        double share = link.isSpent() ? 1 : columns.selectivity(link.condition());
        boolean findsPadding = link.key() == null
                && (link.relations() & region.attached()) != 0
                && link.condition().anyMatch(Expression.IsNull.class::isInstance);
        return Math.max(share, findsPadding ? LEAST_PADDED : 1 / Estimate.MOST_ROWS);
    }

    private BitSet classesOf(long relation) {
        BitSet found = new BitSet();
        for (int index = 0; index < classes.size(); index++) {
            found.set(index, (classes.get(index).relations() & relation) != 0);
        }
        return found;
    }

    /** With earlier relations, the greatest gain first: only one counts, lest a key that three share gain thrice. */
    private List<Composite> composites(int relation, List<BitSet> classesOf) {
        List<Composite> found = new ArrayList<>();
        for (int partner = 0; partner < relation; partner++) {
            BitSet shared = (BitSet) classesOf.get(relation).clone();
            shared.and(classesOf.get(partner));
            if (shared.cardinality() > 1) {
                List<ColumnEstimate> left = keysIn(1L << relation, shared);
                List<ColumnEstimate> right = keysIn(1L << partner, shared);
                double logGain = Math.log(Matches.equalShare(left, right));
                for (int key = 0; key < left.size(); key++) {
                    logGain += Math.log(
                            Math.max(left.get(key).spread(), right.get(key).spread()));
                }
                found.add(new Composite(1L << partner, logGain));
            }
        }
        found.sort(Comparator.comparingDouble(Composite::logGain).reversed());
        return found;
    }

    private List<ColumnEstimate> keysIn(long relation, BitSet shared) {
        return shared.stream()
                .mapToObj(index ->
                        classes.get(index).unequated(relation).getFirst().estimate())
                .toList();
    }
}
