package dev.gatun;

import static dev.gatun.Expressions.avg;
import static dev.gatun.Expressions.call;
import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.count;
import static dev.gatun.Expressions.countDistinct;
import static dev.gatun.Expressions.exists;
import static dev.gatun.Expressions.max;
import static dev.gatun.Expressions.not;
import static dev.gatun.Expressions.scalar;
import static dev.gatun.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** DataFrames that are built from more than one other. */
class DataFrameJoinsTest extends EngineFixture {
    private final DataFrame trips =
            db.sql("FROM (VALUES (1, 'n', 12), (2, 's', 5), (3, 'n', 30), (4, 'w', 12)) AS t(id, zone, fare)");
    private final DataFrame zones = db.sql("FROM (VALUES ('n', 'North'), ('e', 'East')) AS z(zone, label)");

    @Test
    void joinsByColumnsHaveEachKeyOnce() {
        assertThat(trips.join(zones, "zone").schema().names()).containsExactly("id", "zone", "fare", "label");
        assertThat(zonesOf(JoinType.INNER)).containsExactly("n", "n");
        assertThat(zonesOf(JoinType.LEFT)).containsExactly("n", "n", "s", "w");
        assertThat(zonesOf(JoinType.RIGHT)).containsExactly("e", "n", "n");
        assertThat(zonesOf(JoinType.FULL)).containsExactly("e", "n", "n", "s", "w");
        assertThat(zonesOf(JoinType.SEMI)).containsExactly("n", "n");
        assertThat(zonesOf(JoinType.ANTI)).containsExactly("s", "w");
        assertThat(rows(trips.join(zones, JoinType.FULL, "zone")
                        .withColumn("fare", col("fare").plus(1))
                        .orderBy("zone", "id")
                        .offset(1)
                        .limit(1)))
                .containsExactly("1|n|13|North");
        assertThat(trips.crossJoin(zones).count()).isEqualTo(8);
    }

    private List<String> zonesOf(JoinType type) {
        return rows(trips.join(zones, type, "zone").select("zone").orderBy("zone"));
    }

    @Test
    void aliasesTellTheSidesOfASelfJoinApart() {
        Expr dearer = col("a", "zone").eq(col("b", "zone")).and(col("a", "fare").lt(col("b", "fare")));
        DataFrame pairs = trips.as("a").join(trips.as("b"), dearer);
        assertThat(rows(pairs.select(col("a", "id"), col("b", "id")))).containsExactly("1|3");
        assertFails(
                ErrorCode.NOT_FOUND,
                "Use \"a.id\" or \"b.id\"",
                () -> pairs.select("id").execute());
    }

    @Test
    void setOperationsMatchColumnsByPosition() {
        DataFrame used = trips.select("zone");
        DataFrame known = zones.select(col("zone").as("code"));
        assertThat(rows(used.unionAll(known).orderBy("zone"))).containsExactly("e", "n", "n", "n", "s", "w");
        assertThat(rows(used.intersect(known))).containsExactly("n");
        assertThat(rows(used.except(known))).containsExactlyInAnyOrder("s", "w");
    }

    @Test
    void aggregatesTakeDistinctAndFilter() {
        assertThat(rows(trips.aggregate(
                        countDistinct("zone"),
                        sum("fare").distinct(),
                        count().filter(col("fare").gt(10)).filter(col("id").gt(1)))))
                .containsExactly("3|47|2");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "only to an aggregate",
                () -> col("id").distinct());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "needs an argument",
                () -> trips.aggregate(count().distinct()).execute());
    }

    @Test
    void subqueriesSeeTheQueryAroundThem() {
        assertThat(ids(col("fare").gt(scalar(trips.aggregate(avg("fare")))))).containsExactly(3);
        assertThat(ids(col("zone").in(zones.select("zone")))).containsExactly(1, 3);
        assertThat(ids(not(exists(zones.filter(col("zone").eq(col("t", "zone")))))))
                .containsExactly(2, 4);
        DataFrame dearestOfZone = trips.filter(col("zone").eq(col("t", "zone"))).aggregate(max("fare"));
        assertThat(ids(col("fare").eq(scalar(dearestOfZone)))).containsExactly(2, 3, 4);
    }

    private List<Integer> ids(Expr condition) {
        return trips.as("t").filter(condition).select("id").orderBy("id").toList(Integer.class);
    }

    @Test
    void aDataFrameThatIsUsedTwiceIsComputedOnce() {
        DataFrame drawn = db.sql("FROM range(100)").select(call("random").as("r"));
        assertThat(drawn.join(drawn.filter(col("r").ge(0)), "r").count()).isEqualTo(100);
        DataFrame stream = db.stream(trips.toArrow(allocator));
        assertThat(stream.join(stream, "zone").count()).isEqualTo(6);
    }

    @Test
    void cachedRowsStayUntilTheyAreFreed() {
        DataFrame cached = db.sql("SELECT random() AS r FROM range(1000)").cache();
        assertThat(rows(cached)).isEqualTo(rows(cached));
        cached.uncache();
        assertIdleAndUsable(db);
        assertFails(ErrorCode.CLOSED, "", cached::count);
    }

    @Test
    void misuseIsRefused() {
        assertFails(ErrorCode.INVALID_ARGUMENT, "crossJoin", () -> trips.join(zones));
        DataFrame foreign = open(Gatun.builder()).sql("SELECT 1");
        assertFails(ErrorCode.INVALID_ARGUMENT, "another engine", () -> trips.crossJoin(foreign));
    }
}
