package dev.gatun;

import static dev.gatun.Expressions.allColumns;
import static dev.gatun.Expressions.allOf;
import static dev.gatun.Expressions.anyOf;
import static dev.gatun.Expressions.asc;
import static dev.gatun.Expressions.call;
import static dev.gatun.Expressions.coalesce;
import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.count;
import static dev.gatun.Expressions.denseRank;
import static dev.gatun.Expressions.desc;
import static dev.gatun.Expressions.grouping;
import static dev.gatun.Expressions.lag;
import static dev.gatun.Expressions.lead;
import static dev.gatun.Expressions.list;
import static dev.gatun.Expressions.listOf;
import static dev.gatun.Expressions.rank;
import static dev.gatun.Expressions.row;
import static dev.gatun.Expressions.rowNumber;
import static dev.gatun.Expressions.sum;
import static dev.gatun.Expressions.window;
import static dev.gatun.Window.CURRENT_ROW;
import static dev.gatun.Window.UNBOUNDED_FOLLOWING;
import static dev.gatun.Window.UNBOUNDED_PRECEDING;
import static dev.gatun.Window.following;
import static dev.gatun.Window.preceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Windows, grouping sets, recursion and the rest of what DataFrames share with SQL beyond the basic steps. */
class DataFrameAnalyticsTest extends EngineFixture {
    private final DataFrame trips = db.sql(
            "FROM (VALUES (1, 'n', 12), (2, 's', 5), (3, 'n', 30), (4, 'n', 12), (5, 's', NULL)) AS t(id, zone, fare)");

    private List<String> byId(Expr value) {
        return rows(trips.withColumn("v", coalesce(value, -1)).orderBy("id").select("v"));
    }

    @Test
    void ranksAndNeighbours() {
        Window dearest = window().partitionBy("zone").orderBy(desc("fare"));
        Window inTurn = window().orderBy("id");
        assertThat(byId(rank().over(dearest))).containsExactly("2", "1", "1", "2", "2");
        assertThat(byId(denseRank().over(window().orderBy("fare")))).containsExactly("2", "1", "3", "2", "4");
        assertThat(byId(lag(col("fare"), 2).over(inTurn))).containsExactly("-1", "-1", "12", "5", "30");
        assertThat(byId(lead(col("fare"), 1).over(inTurn))).containsExactly("5", "30", "12", "-1", "-1");
        assertThat(byId(call("last_value", col("fare")).over(inTurn).ignoreNulls()))
                .containsExactly("12", "5", "30", "12", "12");
        assertThat(rows(trips.qualify(rowNumber().over(dearest).eq(1)).orderBy("id")))
                .containsExactly("2|s|5", "3|n|30");
    }

    @Test
    void frames() {
        Window byFare = window().orderBy("fare");
        assertThat(byId(sum("id").over(window().orderBy("id").rows(preceding(1), following(1)))))
                .containsExactly("3", "6", "9", "12", "9");
        assertThat(byId(sum("id").over(byFare.range(preceding(7), CURRENT_ROW))))
                .containsExactly("7", "2", "3", "7", "5");
        assertThat(byId(sum("id").over(byFare.groups(CURRENT_ROW, following(1)).excludeTies())))
                .containsExactly("4", "7", "8", "7", "5");
        assertThat(byId(sum("id").over(byFare.excludeGroup()))).containsExactly("2", "-1", "7", "2", "10");
        assertThat(byId(count("fare")
                        .distinct()
                        .filter(col("id").ne(3))
                        .over(window().excludeCurrentRow().rows(UNBOUNDED_PRECEDING, UNBOUNDED_FOLLOWING))))
                .containsExactly("2", "1", "2", "2", "2");
    }

    @Test
    void misuseIsNamed() {
        assertFails(
                ErrorCode.INVALID_ARGUMENT, "over applies only", () -> col("id").over(window()));
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "after over",
                () -> lag(col("id"), 1).ignoreNulls());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "needs OVER",
                () -> trips.select(rank()).execute());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "not allowed in a filter",
                () -> trips.filter(rank().over(window()).eq(1)).execute());
        assertFails(
                ErrorCode.NOT_FOUND,
                "Did you mean \"fare\"",
                () -> trips.drop("fares").execute());
        assertFails(ErrorCode.INVALID_ARGUMENT, "at least one set", () -> trips.groupingSets(List.of()));
        assertFails(ErrorCode.INVALID_ARGUMENT, "at least one key", () -> trips.distinctOn(List.of()));
    }

    @Test
    void groupingSets() {
        assertThat(rows(trips.rollup("zone").aggregate(sum("fare"), grouping("zone"))))
                .containsExactlyInAnyOrder("n|54|0", "s|5|0", "null|59|1");
        assertThat(trips.cube(col("zone"), col("fare").gt(10))
                        .aggregate(count())
                        .count())
                .isEqualTo(3 + 2 + 3 + 1);
        assertThat(rows(trips.filter(col("id").lt(3))
                        .groupingSets(List.of(List.of("zone"), List.of("fare", "ZONE"), List.of()))
                        .aggregate(count())))
                .containsExactlyInAnyOrder("n|null|1", "s|null|1", "n|12|1", "s|5|1", "null|null|2");
    }

    @Test
    void firstRowsAndOrderedAggregates() {
        assertThat(rows(trips.distinctOn("zone", asc("fare"), desc("id")))).containsExactly("2|s|5", "4|n|12");
        assertThat(rows(trips.aggregate(call("string_agg", col("zone"), "").orderBy(desc("id")))))
                .containsExactly("snnsn");
        assertThat(rows(trips.limit(1)
                        .select(listOf(trips.orderBy(desc("id")).limit(2).select("id")))))
                .containsExactly("[5, 4]");
    }

    @Test
    void columnsAreDroppedAndRenamed() {
        assertThat(trips.drop("id", "FARE").rename("zone", "area").schema().names())
                .containsExactly("area");
        assertThat(trips.as("t")
                        .select(col("id").as("first"), allColumns("t"), allColumns())
                        .schema()
                        .names())
                .containsExactly("first", "id", "zone", "fare", "id", "zone", "fare");
    }

    @Test
    void rowsAndQuantifiedComparisons() {
        assertThat(ids(row(col("fare"), col("id")).gt(row(12, 1)))).containsExactly("3", "4", "5");
        assertThat(ids(row(col("zone"), col("fare")).in(trips.limit(1).drop("id"))))
                .containsExactly("1", "4");
        assertThat(ids(col("fare").gt(allOf(trips.limit(2).select("fare"))))).containsExactly("3");
        assertThat(ids(col("fare").lt(anyOf(list(col("id"), 6))))).containsExactly("2");
    }

    private List<String> ids(Expr condition) {
        return rows(trips.filter(condition).orderBy("id").select("id"));
    }

    @Test
    void setOperationsCountRepeatsAndMatchNames() {
        DataFrame zones = trips.select("zone");
        assertThat(rows(zones.exceptAll(zones.limit(2)))).containsExactlyInAnyOrder("n", "n", "s");
        assertThat(rows(zones.intersectAll(zones.offset(2)))).containsExactlyInAnyOrder("n", "n", "s");
        assertThat(rows(zones.limit(1).unionAllByName(trips.limit(1).select("fare", "zone"))))
                .containsExactlyInAnyOrder("n|null", "n|12");
    }

    @Test
    void theRightSideOfAJoinSeesTheLeft() {
        DataFrame next =
                trips.filter(col("id").gt(col("t", "id"))).orderBy("id").limit(1);
        assertThat(rows(trips.as("t")
                        .crossJoin(next.select(col("id").as("next")))
                        .select("id", "next")))
                .containsExactlyInAnyOrder("1|2", "2|3", "3|4", "4|5");
    }

    @Test
    void recursion() {
        DataFrame one = trips.select("id").limit(1);
        assertThat(rows(one.recurse(
                        "r",
                        last -> last.filter(col("id").lt(5)).select(col("id").times(2)))))
                .containsExactlyInAnyOrder("1", "2", "4", "8");
        assertThat(rows(one.recurseDistinct(
                        "r", last -> last.select(col("id").plus(1).mod(3)))))
                .containsExactlyInAnyOrder("0", "1", "2");
    }

    @Test
    void describesAndSummarizes() {
        assertThat(rows(trips.describe().select("column_name", "column_type")))
                .containsExactly("id|INTEGER", "zone|VARCHAR", "fare|INTEGER");
        assertThat(rows(trips.summarize().select("column_name", "min", "max", "avg", "null_percentage")))
                .containsExactly("id|1|5|3.0|0.00", "zone|n|s|null|0.00", "fare|5|30|14.75|20.00");
    }
}
