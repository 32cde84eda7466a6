package dev.gatun.estimate;

import dev.gatun.expression.Expression;
import dev.gatun.scan.TableSample;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What is expected of the rows of one plan. A column is worked out, and perhaps sampled, only when asked about. */
public final class Estimate {
    /** Keeps products of many estimates finite. */
    public static final double MOST_ROWS = 1e30;

    /** The sample that stands for a plan's rows, and which of its columns each of the plan's is. */
    record Origin(TableSample sample, List<Integer> columns) {}

    private final double rows;
    private final boolean isStream;
    private final @Nullable ColumnEstimate[] columns;
    private final IntFunction<ColumnEstimate> compute;
    private final @Nullable Origin origin;

    Estimate(double rows, boolean isStream, int width, IntFunction<ColumnEstimate> compute, @Nullable Origin origin) {
        this.rows = Math.clamp(rows, 1, MOST_ROWS);
        this.isStream = isStream;
        this.columns = new ColumnEstimate[width];
        this.compute = compute;
        this.origin = origin;
    }

    /** The columns of each of {@code parts} in turn, as a condition on all their combinations sees them. */
    public static Estimate sideBySide(List<Estimate> parts) {
        int width = parts.stream().mapToInt(Estimate::width).sum();
        IntFunction<ColumnEstimate> columns = column -> {
            int part = 0;
            int index = column;
            while (index >= parts.get(part).width()) {
                index -= parts.get(part++).width();
            }
            return parts.get(part).column(index);
        };
        return new Estimate(MOST_ROWS, false, width, columns, null);
    }

    /** One BOOLEAN column, as a MARK join adds. */
    public static Estimate mark() {
        ColumnEstimate mark = ColumnEstimate.of(2, new ColumnEstimate.Home(MOST_ROWS));
        return new Estimate(MOST_ROWS, false, 1, _ -> mark, null);
    }

    /** At least 1, since a plan chosen for no rows is ruinous for a few. */
    public double rows() {
        return rows;
    }

    /** Whether the rows come from a source of unknown size, which may never end. */
    public boolean isStream() {
        return isStream;
    }

    public ColumnEstimate column(int index) {
        ColumnEstimate column = columns[index];
        if (column == null) {
            column = compute.apply(index);
            columns[index] = column;
        }
        return column;
    }

    /** Of an expression over the columns. */
    public ColumnEstimate of(Expression expression) {
        return switch (expression) {
            case Expression.Input input -> column(input.column());
            case Expression.Retype retype -> of(retype.operand());
            case Expression.Condition _ -> ColumnEstimate.of(2, new ColumnEstimate.Home(rows));
            case Expression.Case choice -> {
                double distinct = of(choice.otherwise()).distinct();
                for (Expression result : choice.results()) {
                    distinct += of(result).distinct();
                }
                yield ColumnEstimate.of(Math.min(distinct, rows), new ColumnEstimate.Home(rows));
            }
            default -> FunctionEstimate.of(expression, this);
        };
    }

    /** The share of rows for which {@code condition} is true, judged by the estimates of its columns. */
    public double selectivity(Expression condition) {
        return new Selectivity(this).of(condition);
    }

    int width() {
        return columns.length;
    }

    @Nullable
    Origin origin() {
        return origin;
    }

    /** How many different combinations of {@code values} the rows have. */
    double combinations(List<ColumnEstimate> values) {
        Map<ColumnEstimate.Home, Double> byHome = new LinkedHashMap<>();
        double most = 1;
        for (ColumnEstimate value : values) {
            double distinct = value.distinct() + (value.nullShare() > 0 ? 1 : 0);
            byHome.merge(value.home(), distinct, (first, second) -> Math.min(first * second, value.home().rows));
            most = Math.max(most, distinct);
        }
        double possible = byHome.values().stream().reduce(1.0, (first, second) -> Math.min(first * second, MOST_ROWS));
        return Math.min(rows, Math.max(most, -possible * Math.expm1(-rows / possible)));
    }
}
