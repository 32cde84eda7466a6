package dev.gatun.reorder;

import static dev.gatun.estimate.Generated.below;
import static dev.gatun.estimate.Generated.column;
import static dev.gatun.estimate.Generated.filter;
import static dev.gatun.estimate.Generated.join;
import static dev.gatun.estimate.Generated.key;
import static dev.gatun.estimate.Generated.scattered;
import static dev.gatun.estimate.Generated.sumBy;
import static dev.gatun.estimate.Generated.table;
import static dev.gatun.join.JoinKind.ANTI;
import static dev.gatun.join.JoinKind.FULL;
import static dev.gatun.join.JoinKind.INNER;
import static dev.gatun.join.JoinKind.LEFT;
import static dev.gatun.join.JoinKind.MARK;
import static dev.gatun.join.JoinKind.RIGHT;
import static dev.gatun.join.JoinKind.SEMI;
import static dev.gatun.join.JoinKind.SINGLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.estimate.Generated;
import dev.gatun.join.JoinKey;
import dev.gatun.plan.LogicalPlan;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The trees that are chosen, written with the probe side first. */
class JoinOrderTest {
    private final LogicalPlan sales = table("sales", 4_000_000, row -> row / 4, scattered(100_000), scattered(50));
    private final LogicalPlan baskets = table("baskets", 1_000_000, key(), scattered(100));
    private final LogicalPlan items = table("items", 100_000, key(), scattered(1000));
    private final LogicalPlan brands = table("brands", 1000, key(), scattered(200));
    private final LogicalPlan fewItems = filter(items, below(1, 2));

    @Test
    void aSingleTableIsNotSampled() {
        assertThat(shape(sumBy(filter(sales, below(2, 5)), 0, 2))).isEqualTo("groups of sales");
        assertThat(((Generated) ((LogicalPlan.Scan) sales).table()).uses()).isZero();
    }

    @Test
    void theSmallerSideIsBuilt() {
        assertThat(shape(join(INNER, items, sales, 0, 1))).isEqualTo("(sales INNER items)");
        assertThat(shape(join(LEFT, items, sales, 0, 1))).isEqualTo("(sales RIGHT items)");
        assertThat(shape(join(RIGHT, items, sales, 0, 1))).isEqualTo("(sales LEFT items)");
        assertThat(shape(join(FULL, items, sales, 0, 1))).isEqualTo("(sales FULL items)");
        assertThat(shape(join(SEMI, items, sales, 0, 1))).isEqualTo("(sales RIGHT_SEMI items)");
        assertThat(shape(join(ANTI, items, sales, 0, 1))).isEqualTo("(sales RIGHT_ANTI items)");
        assertThat(shape(join(INNER, items, filter(sales, below(0, 100)), 0, 1)))
                .isEqualTo("(items INNER sales)");
    }

    @Test
    void someKindsKeepTheirSides() {
        JoinKey nullAware = new JoinKey(column(0), column(1), JoinKey.Nulls.UNKNOWN);
        assertThat(shape(new LogicalPlan.Join(ANTI, items, sales, List.of(nullAware), List.of())))
                .isEqualTo("(items ANTI sales)");
        assertThat(shape(join(MARK, items, sales, 0, 1))).isEqualTo("(items MARK sales)");
        assertThat(shape(join(SINGLE, items, sales, 0, 1))).isEqualTo("(items SINGLE sales)");
    }

    @Test
    void aStreamIsProbedWith() {
        LogicalPlan events = filter(Generated.stream("events"), below(0, 1));
        assertThat(shape(join(INNER, sales, events, 0, 0))).isEqualTo("(events INNER sales)");
        assertThat(shape(join(INNER, events, Generated.stream("other"), 0, 0))).isEqualTo("(events INNER other)");
    }

    @Test
    void aSnowflakeIsBushy() {
        LogicalPlan written = join(INNER, join(INNER, baskets, sales, 0, 0), items, 3, 0);
        assertThat(shape(join(INNER, written, filter(brands, below(1, 2)), 6, 0)))
                .isEqualTo("(baskets INNER (sales INNER (items INNER brands)))");
    }

    @Test
    void aCrossProductThatIsWrittenIsAvoided() {
        assertThat(shape(join(INNER, join(INNER, baskets, fewItems), sales, 0, 0, 2, 1)))
                .isEqualTo("(baskets INNER (sales INNER items))");
    }

    @Test
    void tablesMeetByTransitivity() {
        LogicalPlan prices = table("prices", 100_000, key());
        assertThat(shape(join(INNER, join(INNER, prices, sales, 0, 1), fewItems, 2, 0)))
                .isEqualTo("(sales INNER (prices INNER items))");
    }

    @Test
    void aSelectiveSemiJoinComesFirstAndADearOneLast() {
        LogicalPlan sold = join(INNER, sales, items, 1, 0);
        assertThat(shape(join(SEMI, sold, filter(brands, below(1, 2)), 4, 0)))
                .isEqualTo("(sales INNER (items SEMI brands))");
        LogicalPlan returns = table("returns", 3_000_000, scattered(1_000_000));
        assertThat(shape(join(INNER, join(SEMI, sales, returns, 0, 0), fewItems, 1, 0)))
                .isEqualTo("(returns RIGHT_SEMI (sales INNER items))");
    }

    @Test
    void outerJoinsRiseAboveSelectiveInnerOnes() {
        assertThat(shape(join(INNER, join(LEFT, sales, baskets, 0, 0), fewItems, 1, 0)))
                .isEqualTo("(baskets RIGHT (sales INNER items))");
        assertThat(shape(join(INNER, join(MARK, sales, baskets, 0, 0), fewItems, 1, 0)))
                .isEqualTo("((sales INNER items) MARK baskets)");
    }

    @Test
    void aFilterShrinksAnAggregationOnTheProbeSide() {
        LogicalPlan someSales = join(INNER, sales, filter(items, below(1, 50)), 1, 0);
        assertThat(shape(join(INNER, someSales, sumBy(sales, 1, 2), 1, 0)))
                .isEqualTo("(sales INNER (groups of sales INNER items))");
    }

    @ParameterizedTest
    @CsvSource({"chain,60", "star,60", "clique,60", "clique,10", "chain,200"})
    void largeGraphsNeedNoCrossProduct(String form, int count) {
        LongUnaryOperator[] columns =
                Stream.generate(Generated::key).limit(count).toArray(LongUnaryOperator[]::new);
        LogicalPlan plan = table("t", 500, columns);
        for (int next = 1; next < count; next++) {
            int table = next;
            int[] keys = IntStream.range(0, next)
                    .filter(other -> form.equals("clique") || other == (form.equals("star") ? 0 : table - 1))
                    .flatMap(other -> IntStream.of(other * count + table, other))
                    .toArray();
            plan = join(INNER, plan, table("t", 100 + 37 * next % 200, columns), keys);
        }
        assertThat(shape(plan)).doesNotContain("CROSS").containsPattern("([^t]*t){" + count + "}");
    }

    private static String shape(LogicalPlan plan) {
        LogicalPlan reordered = JoinOrder.apply(plan);
        assertThat(reordered.schema()).isEqualTo(plan.schema());
        return describe(reordered);
    }

    private static String describe(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> scan.table().toString();
            case LogicalPlan.Aggregate groups -> "groups of " + describe(groups.input());
            case LogicalPlan.Join join ->
                "(%s %s %s)"
                        .formatted(
                                describe(join.left()),
                                join.keys().isEmpty() ? "CROSS" : join.kind(),
                                describe(join.right()));
            default -> describe(plan.inputs().getFirst());
        };
    }
}
