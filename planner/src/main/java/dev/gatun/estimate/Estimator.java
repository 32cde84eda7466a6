package dev.gatun.estimate;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Estimates the nodes of one query's plans, each once. It samples only the columns that it needs. Not thread-safe. */
public final class Estimator {
    private static final double STREAM_ROWS = 1e6;
    private static final double STREAM_DISTINCT = 1e3;
    private static final double ELEMENTS_PER_LIST = 5;

    private final IdentityHashMap<LogicalPlan, Estimate> estimates = new IdentityHashMap<>();
    private final IdentityHashMap<TableSource, Optional<Statistics>> tables = new IdentityHashMap<>();

    /** How many rows {@code plan} is expected to give: at least 1. */
    public double rows(LogicalPlan plan) {
        return of(plan).rows();
    }

    public Estimate of(LogicalPlan plan) {
        Estimate estimate = estimates.get(plan);
        if (estimate == null) {
            estimate = estimate(plan);
            estimates.put(plan, estimate);
        }
        return estimate;
    }

    /** Whether a term of a filter drops no more rows: one that must stay above its joins has an early copy below. */
    public static boolean isSpent(Expression term, LogicalPlan.Filter filter) {
        return filter.input() instanceof LogicalPlan.Join join
                && join.kind() == JoinKind.INNER
                && term.canFail()
                && !term.isVolatile();
    }

    private Estimate estimate(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> scan(scan);
            case LogicalPlan.Rows rows ->
                unknown(rows.rows().size(), rows.rows().size(), false, plan);
            case LogicalPlan.Shared shared -> {
                Estimate whole = of(shared.shared().plan());
                List<Integer> columns = shared.columns();
                yield new Estimate(
                        whole.rows(),
                        whole.isStream(),
                        columns.size(),
                        index -> whole.column(columns.get(index)),
                        null);
            }
            case LogicalPlan.Filter filter -> {
                List<Expression> terms = new ArrayList<>(Conditions.conjuncts(filter.condition()));
                terms.removeIf(term -> isSpent(term, filter));
                yield FilterEstimate.of(of(filter.input()), terms);
            }
            case LogicalPlan.Project project -> project(of(project.input()), project.expressions());
            case LogicalPlan.Aggregate aggregate -> GroupEstimate.of(aggregate, of(aggregate.input()));
            case LogicalPlan.Join join -> JoinEstimate.of(join, of(join.left()), of(join.right()));
            case LogicalPlan.Sort _, LogicalPlan.Repeat _ -> of(plan.inputs().getFirst());
            case LogicalPlan.Recursive _ -> unknown(STREAM_ROWS, STREAM_DISTINCT, true, plan);
            case LogicalPlan.Limit limit -> {
                Estimate input = of(limit.input());
                double rows = Math.min(input.rows() - (double) limit.offset(), (double) limit.count());
                yield some(input, rows, input.isStream() && limit.count() == Long.MAX_VALUE);
            }
            case LogicalPlan.LimitPerKey limit -> {
                Estimate input = of(limit.input());
                double keys = input.combinations(
                        limit.keys().stream().map(input::column).toList());
                yield some(input, keys * (double) limit.count(), false);
            }
            case LogicalPlan.Window window -> WindowEstimate.of(window, of(window.input()));
            case LogicalPlan.Unnest unnest -> {
                Estimate input = of(unnest.input());
                double rows = input.rows() * ELEMENTS_PER_LIST;
                Estimate added = unknown(rows, input.rows(), input.isStream(), plan);
                IntFunction<ColumnEstimate> columns = index -> (index < input.width() ? input : added).column(index);
                yield new Estimate(rows, input.isStream(), added.width(), columns, null);
            }
            case LogicalPlan.Union _, LogicalPlan.Merge _ ->
                union(plan.inputs().stream().map(this::of).toList());
        };
    }

    private Estimate scan(LogicalPlan.Scan scan) {
        Statistics table =
                tables.computeIfAbsent(scan.table(), TableSource::statistics).orElse(null);
        if (table == null) {
            return unknown(STREAM_ROWS, STREAM_DISTINCT, true, scan);
        }
        TableSample sample = table.sample().orElse(null);
        ColumnEstimate.Home home = new ColumnEstimate.Home((double) table.rows(), sample);
        IntFunction<ColumnEstimate> columns = index -> {
            int column = scan.columns().get(index);
            ColumnStatistics statistics = table.column(column);
            double skew = sample == null || statistics.distinct() == table.rows() ? 0 : sample.skew(column);
            Type type = scan.table().schema().field(column).type();
            return ColumnEstimate.of(statistics, skew, home, new Expression.Input(column, type));
        };
        Estimate.Origin origin = sample == null ? null : new Estimate.Origin(sample, scan.columns());
        return new Estimate(home.rows, false, scan.columns().size(), columns, origin);
    }

    private static Estimate unknown(double rows, double distinct, boolean isStream, LogicalPlan plan) {
        ColumnEstimate column = ColumnEstimate.of(distinct, new ColumnEstimate.Home(rows));
        return new Estimate(rows, isStream, plan.schema().size(), _ -> column, null);
    }

    private static Estimate project(Estimate input, List<Expression> expressions) {
        Estimate.Origin origin = input.origin();
        List<Integer> picked = new ArrayList<>();
        for (Expression expression : expressions) {
            if (origin != null && expression instanceof Expression.Input column) {
                picked.add(origin.columns().get(column.column()));
            }
        }
        return new Estimate(
                input.rows(),
                input.isStream(),
                expressions.size(),
                index -> input.of(expressions.get(index)),
                origin != null && picked.size() == expressions.size()
                        ? new Estimate.Origin(origin.sample(), picked)
                        : null);
    }

    private static Estimate some(Estimate input, double most, boolean isStream) {
        double rows = Math.clamp(most, 1, input.rows());
        return new Estimate(
                rows, isStream, input.width(), index -> input.column(index).thinned(input.rows(), rows), null);
    }

    private static Estimate union(List<Estimate> inputs) {
        ColumnEstimate.Home home = new ColumnEstimate.Home(
                inputs.stream().mapToDouble(Estimate::rows).sum());
        return new Estimate(
                home.rows,
                inputs.stream().anyMatch(Estimate::isStream),
                inputs.getFirst().width(),
                index -> unite(inputs, index, home),
                null);
    }

    /** Inputs whose ranges overlap are taken to draw on the same values. */
    private static ColumnEstimate unite(List<Estimate> inputs, int index, ColumnEstimate.Home home) {
        double distinct = 0;
        double domain = 0;
        double nulls = 0;
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        boolean isGuess = false;
        for (Estimate input : inputs) {
            ColumnEstimate column = input.column(index);
            boolean isApart = column.min() > max || column.max() < min || column.domain() == 1;
            distinct += column.distinct();
            domain = isApart ? domain + column.domain() : Math.max(domain, column.domain());
            nulls += column.nullShare() * input.rows();
            min = Math.min(min, column.min());
            max = Math.max(max, column.max());
            isGuess |= column.isGuess();
        }
        return new ColumnEstimate(distinct, domain, nulls / home.rows, min, max, isGuess, 0, home, null);
    }
}
