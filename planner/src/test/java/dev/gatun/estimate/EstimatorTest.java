package dev.gatun.estimate;

import static dev.gatun.estimate.Generated.below;
import static dev.gatun.estimate.Generated.column;
import static dev.gatun.estimate.Generated.filter;
import static dev.gatun.estimate.Generated.join;
import static dev.gatun.estimate.Generated.key;
import static dev.gatun.estimate.Generated.scattered;
import static dev.gatun.estimate.Generated.sumBy;
import static dev.gatun.estimate.Generated.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.key.Hashing;
import dev.gatun.memory.MemoryPool;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.SharedPlan;
import dev.gatun.scan.TableSample;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Value;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Estimates over generated tables, against counts that follow from how they are generated. */
class EstimatorTest {
    /** A clustered foreign key, a scattered one, a quantity, the same again, and a third foreign key. */
    private final LogicalPlan sales =
            table("sales", 4_000_000, row -> row / 4, scattered(100_000), scattered(50), scattered(50), scattered(999));

    private final LogicalPlan baskets = table("baskets", 1_000_000, key(), scattered(100));
    private final LogicalPlan items = table("items", 100_000, key(), scattered(1000), scattered(40));

    @Test
    void distinctCounts() {
        assertGroups(key(), 4_000_000, 1.01);
        assertGroups(scattered(7), 7, 1.01);
        assertGroups(scattered(200_000), 200_000, 1.01);
        assertGroups(row -> 1000 * scattered(30_000).applyAsLong(row), 30_000, 1.01);
        assertGroups(row -> Hashing.finish(scattered(100_000).applyAsLong(row)), 100_000, 1.5);
        assertGroups(row -> Hashing.finish(row / 4), 1_000_000, 1.2);
        assertGroups(row -> row / 32 * 32 + row / 4 % 8 + row / 32 * 7, 1_000_000, 1.2);
        assertGroups(row -> row / 4000, 1000, 1.3);
        assertGroups(row -> row % 50_000, 50_000, 1.05);
        assertGroups(row -> row % 2 == 0 ? Generated.NULL : row, 2_000_000, 1.05);
    }

    @Test
    void aSampleShowsCorrelatedConditions() {
        assertRows(filter(sales, below(2, 5), below(3, 5)), 400_000, 1.2);
        assertRows(filter(sales, below(2, 5), below(1, 10_000)), 40_000, 1.5);
    }

    @Test
    void conditionsTooSelectiveForTheSample() {
        assertRows(filter(sales, below(2, 1), below(1, 1000)), 800, 2);
        assertRows(filter(baskets, new Expression.InRange(column(0), 500_000, 500_999)), 1000, 1.2);
        assertRows(filter(baskets, new Expression.InRange(column(0), 777_777, 777_777)), 1, 1.2);
    }

    @Test
    void aConditionThatFailsOnTheSampleIsJudgedWithoutIt() {
        assertRows(filter(sales, new Expression.InRange(invert(2), 0, 0)), 80_000, 1.01);
    }

    @Test
    void foreignKeys() {
        assertRows(join(JoinKind.INNER, sales, baskets, 0, 0), 4_000_000, 1.1);
        assertRows(join(JoinKind.INNER, filter(sales, below(2, 1)), filter(baskets, below(1, 10)), 0, 0), 8000, 1.4);
        assertRows(join(JoinKind.LEFT, sales, filter(baskets, below(1, 10)), 0, 0), 4_000_000, 1.1);
    }

    @Test
    void aRangeOnBothKeysCountsOnce() {
        LogicalPlan plan = join(JoinKind.INNER, filter(sales, below(1, 10_000)), filter(items, below(0, 10_000)), 1, 0);
        assertRows(plan, 400_000, 1.3);
    }

    @Test
    void aYearOfALongCalendarIsMuchOfTheYearsInUse() {
        LogicalPlan days = table("days", 73_000, key(), row -> row / 365, row -> row % 365 / 31);
        LogicalPlan facts = table("facts", 1_000_000, scattered(1825).andThen(day -> day + 36_500));
        Expression year = new Expression.InRange(column(1), 102, 102);
        assertRows(join(JoinKind.INNER, facts, filter(days, year), 0, 0), 200_000, 1.5);
        assertRows(join(JoinKind.INNER, facts, filter(days, below(2, 1)), 0, 0), 85_000, 1.5);
    }

    @Test
    void commonValuesMultiplyInAJoinOfManyToMany() {
        LogicalPlan visits = table("visits", 100_000, scattered(100_000).andThen(id -> id % 10 == 0 ? 0 : id));
        assertRows(join(JoinKind.INNER, visits, visits, 0, 0), 100_000_000, 1.5);
        assertRows(join(JoinKind.INNER, visits, items, 0, 0), 100_000, 1.1);
    }

    @Test
    void aFunctionIsTriedOnTheSample() {
        LogicalPlan positive = table("positive", 1_000_000, row -> row % 1000 + 1);
        assertRows(new LogicalPlan.Aggregate(positive, List.of(invert(0)), List.of()), 3, 1.6);
    }

    @Test
    void aCompositeKeyHasNoMoreValuesThanItsTableHasRows() {
        LongUnaryOperator item = row -> row / 4;
        LongUnaryOperator shop = row -> row * 7919 % 10_000;
        LogicalPlan stock = table("stock", 400_000, item, shop);
        LogicalPlan sold = table("sold", 4_000_000, item.compose(scattered(400_000)), shop.compose(scattered(400_000)));
        assertRows(join(JoinKind.INNER, sold, stock, 0, 0, 1, 1), 4_000_000, 1.1);
    }

    @Test
    void semiAndAntiJoins() {
        LogicalPlan someSales = filter(sales, below(2, 5));
        assertRows(join(JoinKind.SEMI, baskets, someSales, 0, 0), 344_000, 1.2);
        assertRows(join(JoinKind.RIGHT_ANTI, someSales, baskets, 0, 0), 656_000, 1.2);
        assertRows(join(JoinKind.SEMI, sales, filter(items, below(2, 4)), 1, 0), 400_000, 1.2);
    }

    @Test
    void havingIsJudgedByTheSizeOfGroups() {
        LogicalPlan sums = sumBy(sales, 0, 2);
        Expression sum = new Expression.Input(1, DecimalType.WIDEST_INTEGER);
        LongFunction<LogicalPlan> above = bound -> filter(
                sums,
                new Expression.Compare(Comparison.GREATER, sum, new Expression.Literal(Value.of(sum.type(), bound))));
        assertRows(above.apply(98), 500_000, 1.3);
        assertThat(new Estimator().rows(above.apply(190))).isLessThan(20_000);
    }

    @Test
    void unionsLimitsAndSharedPlans() {
        LogicalPlan both = new LogicalPlan.Union(List.of(baskets, baskets));
        assertRows(both, 2_000_000, 1.01);
        assertRows(sumBy(both, 1, 0), 100, 1.01);
        assertRows(new LogicalPlan.Limit(both, 5, 10), 10, 1.01);
        assertRows(sumBy(new LogicalPlan.Shared(new SharedPlan("both", both), List.of(1)), 0, 0), 100, 1.01);
    }

    @Test
    void aStreamEndsAtALimit() {
        LogicalPlan stream = filter(Generated.stream("events"), below(0, 5));
        assertThat(new Estimator().of(stream).isStream()).isTrue();
        assertThat(new Estimator().of(new LogicalPlan.Limit(stream, 0, 9)).isStream())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"20,25", "20,100000", "5000,4100", "5000,30"})
    void aTableMayChangeSizeBeforeAColumnIsSampled(long rows, long rowsLater) {
        TableSample.Blocks blocks = (_, _) -> List.of(new Generated.Block(rowsLater, key()));
        TableSample sample = new TableSample(baskets.schema(), rows, blocks, new MemoryPool(1 << 20));
        assertThat(sample.column(0).distinct()).isBetween(rows * 4 / 5, rows);
    }

    private static Expression invert(int column) {
        return new Expression.Call(Failing.INVERT, List.of(column(column)));
    }

    private static void assertGroups(LongUnaryOperator values, double expected, double factor) {
        assertRows(sumBy(table("t", 4_000_000, values), 0, 0), expected, factor);
    }

    private static void assertRows(LogicalPlan plan, double expected, double factor) {
        assertThat(new Estimator().rows(plan)).isBetween(expected / factor, expected * factor);
    }
}
