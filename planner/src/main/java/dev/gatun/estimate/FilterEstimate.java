package dev.gatun.estimate;

import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.scan.TableSample;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Estimates a filter: by trying it on a sample where there is one, which shows correlations too, else by formulas. */
final class FilterEstimate {
    /** With fewer of a sample's rows left, their number says little more than that the filter is selective. */
    private static final int TELLING_COUNT = 6;

    /** A longer list of conditions is only tried as a whole. */
    private static final int MOST_TRIED_SINGLY = 16;

    private final Estimate input;
    private final List<Expression> terms;

    private FilterEstimate(Estimate input, List<Expression> terms) {
        this.input = input;
        this.terms = terms;
    }

    static Estimate of(Estimate input, List<Expression> terms) {
        FilterEstimate filter = new FilterEstimate(input, terms);
        double rows = Math.max(1, input.rows() * filter.share(terms));
        return new Estimate(
                rows, input.isStream(), input.width(), column -> filter.column(column, rows), input.origin());
    }

    /** Conditions that decide the column's values narrow its domain. The others only thin it out. */
    private ColumnEstimate column(int index, double rows) {
        ColumnEstimate column = input.column(index);
        List<Expression> deciding = terms.stream()
                .flatMap(FilterEstimate::byColumn)
                .filter(term -> decides(term, index))
                .toList();
        if (deciding.isEmpty()) {
            return column.thinned(input.rows(), rows);
        }
        double share = share(deciding);
        return column.narrowed(Math.min(1, share / Math.max(1 - column.nullShare(), Double.MIN_NORMAL)))
                .thinned(input.rows() * share, rows);
    }

    /** The term, or what an OR over several columns says of each. */
    private static Stream<Expression> byColumn(Expression term) {
        BitSet read = Columns.of(term);
        return term instanceof Expression.Or && read.cardinality() > 1
                ? read.stream().mapToObj(column -> Conditions.implied(term, column, column + 1))
                : Stream.of(term);
    }

    /** A range of one sorted column is a range of every other: a year of a calendar is a range of its keys. */
    private boolean decides(Expression term, int column) {
        BitSet read = Columns.of(term);
        return read.cardinality() == 1
                && (read.get(column)
                        || (Conditions.isConstantTest(term) && isSorted(column) && isSorted(read.nextSetBit(0))));
    }

    private boolean isSorted(int column) {
        Estimate.Origin origin = input.origin();
        return origin != null
                && origin.sample().column(origin.columns().get(column)).isSorted();
    }

    private double share(List<Expression> conditions) {
        Estimate.Origin origin = input.origin();
        int count = origin == null ? -1 : count(origin, conditions);
        if (origin == null || count < 0) {
            return independently(conditions);
        }
        double size = origin.sample().size();
        if (size == origin.sample().rows() || count > 2 * TableSample.WINDOW_ROWS) {
            return count / Math.max(1, size);
        }
        // A narrow range of a sorted column holds a whole window of the sample or none, whatever its size.
        int grain = Columns.of(new Expression.And(conditions)).stream().anyMatch(this::isSorted)
                ? TableSample.WINDOW_ROWS
                : 1;
        return count >= TELLING_COUNT * grain
                ? count / size
                : Math.clamp(independently(conditions), grain > 1 ? 0 : count / 2.0 / size, (count + grain) / size);
    }

    private double independently(List<Expression> conditions) {
        boolean trySingly = conditions.size() > 1 && conditions.size() <= MOST_TRIED_SINGLY;
        double share = 1;
        for (Expression condition : conditions) {
            share *= trySingly ? share(List.of(condition)) : input.selectivity(condition);
        }
        return share;
    }

    /** How many rows of the sample pass, or -1 if that cannot be told. */
    private static int count(Estimate.Origin origin, List<Expression> conditions) {
        List<Expression> onTable = new ArrayList<>();
        for (Expression condition : conditions) {
            if (condition.isVolatile()) {
                return -1;
            }
            onTable.add(Columns.renumber(condition, origin.columns()::get));
        }
        return origin.sample()
                .count(onTable, (batch, scratch) -> new Evaluator(onTable, scratch).filter(batch, scratch))
                .orElse(-1);
    }
}
