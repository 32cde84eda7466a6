package dev.gatun;

import static dev.gatun.Expressions.asc;
import static dev.gatun.Expressions.avg;
import static dev.gatun.Expressions.call;
import static dev.gatun.Expressions.coalesce;
import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.count;
import static dev.gatun.Expressions.desc;
import static dev.gatun.Expressions.expr;
import static dev.gatun.Expressions.lit;
import static dev.gatun.Expressions.max;
import static dev.gatun.Expressions.min;
import static dev.gatun.Expressions.not;
import static dev.gatun.Expressions.sum;
import static dev.gatun.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DataFrameTest extends EngineFixture {
    private final DataFrame trips = db.sql("""
            SELECT * FROM (VALUES (1, 'north', 12), (2, 'south', 5), (3, 'north', 30), (4, NULL, 11), (5, 'south', NULL))
                AS trips(id, zone, fare)""");

    @Test
    void filtersKeepRowsInOrder() {
        Expr fare = col("FARE");
        assertThat(ids(fare.gt(11))).containsExactly(1, 3);
        assertThat(ids(fare.ge(11))).containsExactly(1, 3, 4);
        assertThat(ids(fare.lt(11))).containsExactly(2);
        assertThat(ids(fare.le(11.0))).containsExactly(2, 4);
        assertThat(ids(fare.ne(11L))).containsExactly(1, 2, 3);
        assertThat(ids(fare.eq(null))).isEmpty();
        assertThat(ids(fare.isDistinctFrom(11))).containsExactly(1, 2, 3, 5);
        assertThat(ids(fare.isNull())).containsExactly(5);
        assertThat(ids(fare.between(11, 12).and(col("zone").isNotNull()))).containsExactly(1);
        assertThat(ids(fare.in(5, 30).or(col("id").eq(5)))).containsExactly(2, 3, 5);
        assertThat(ids(fare.in(Set.of(12)))).containsExactly(1);
        assertThat(ids(not(fare.in(List.of())))).hasSize(5);
        assertThat(ids(col("zone").like("n%"))).containsExactly(1, 3);
        assertThat(rows(trips.filter("fare > 11 AND zone = 'north'").select("id")))
                .containsExactly("1", "3");
    }

    @Test
    void computesColumns() {
        Expr fare = col("fare");
        DataFrame computed = trips.limit(1)
                .select(
                        fare.plus(1).minus(3).times(col("id").plus(1)).as("arithmetic"),
                        fare.div(8),
                        fare.mod(5).negate(),
                        fare.cast(new DecimalType(5, 2)),
                        col("zone").tryCast(PrimitiveType.INTEGER),
                        call("ABS", -4),
                        expr("id + fare"),
                        lit("zone"));
        assertThat(rows(computed)).containsExactly("20|1.5|-2|12.00|null|4|13|zone");
        assertThat(computed.schema().field(0)).isEqualTo(new Field("arithmetic", PrimitiveType.INTEGER));
        assertThat(rows(trips.select(
                        when(fare.gt(20), "high").when(fare.gt(10), "mid").otherwise("low"),
                        when(fare.gt(20), 1),
                        coalesce(fare, col("id"), 0))))
                .containsExactly("mid|null|12", "low|null|5", "high|1|30", "mid|null|11", "low|null|5");
    }

    @Test
    void withColumnReplacesInPlaceOrAppends() {
        DataFrame changed = trips.withColumn("zone", lit(0))
                .withColumn("double", col("fare").times(2));
        assertThat(changed.schema().names()).containsExactly("id", "zone", "fare", "double");
        assertThat(rows(changed.limit(1))).containsExactly("1|0|12|24");
        assertThat(trips.schema().size()).isEqualTo(3);
    }

    @Test
    void aggregates() {
        assertThat(rows(trips.groupBy("zone")
                        .aggregate(count(), count("fare"), sum("fare"), min("fare"), max("id"), avg("fare"))
                        .orderBy("zone")))
                .containsExactly("north|2|2|42|12|3|21.0", "south|2|1|5|5|5|5.0", "null|1|1|11|11|4|11.0");
        assertThat(rows(trips.groupBy(col("id").mod(2).as("odd"))
                        .aggregate(sum("id").plus(1).as("total"))
                        .orderBy(desc("total"))))
                .containsExactly("1|10", "0|7");
        assertThat(rows(trips.filter(lit(false)).aggregate(count(), sum("fare"))))
                .containsExactly("0|null");
        assertThat(rows(trips.select("zone").distinct())).containsExactlyInAnyOrder("north", "south", "null");
        assertThat(trips.count()).isEqualTo(5);
        assertThat(trips.offset(2).execute()).isEqualTo(3);
    }

    @Test
    void sortsAndSlices() {
        assertThat(rows(trips.orderBy(desc("fare")).select("id"))).containsExactly("3", "1", "4", "2", "5");
        assertThat(rows(trips.orderBy(
                                asc("zone").nullsFirst(), col("id").negate().asc())
                        .select("id")))
                .containsExactly("4", "3", "1", "5", "2");
        assertThat(rows(trips.offset(1).limit(2).select("id"))).containsExactly("2", "3");
        assertThat(rows(trips.limit(2).offset(1).select("id"))).containsExactly("2");
    }

    @Test
    void explainsWithoutRunning() {
        String plan = db.sql("SELECT * FROM " + ENDLESS).aggregate(sum("n")).explain();
        assertThat(plan).containsIgnoringCase("aggregate").contains("sum");
        assertThat(db.sql("EXPLAIN SELECT sum(n) FROM " + ENDLESS).toList(String.class))
                .anyMatch(line -> line.contains("sum"));
    }

    @Test
    void namesTheCauseOfAMistake() {
        assertFails(ErrorCode.NOT_FOUND, "Did you mean \"fare\"", trips.select("fares")::schema);
        assertFails(ErrorCode.NOT_FOUND, "\"nowhere\"", () -> db.table("nowhere"));
        assertFails(ErrorCode.TYPE_MISMATCH, "VARCHAR", trips.aggregate(sum("zone"))::count);
        assertFails(ErrorCode.TYPE_MISMATCH, "java.lang.Object", () -> lit(new Object()));
        assertFails(ErrorCode.SYNTAX, "line 1", () -> trips.filter("fare >"));
        assertFails(
                ErrorCode.INVALID_ARGUMENT, "negative", () -> trips.limit(-1).count());
        assertFails(ErrorCode.INVALID_ARGUMENT, "at least one", () -> trips.select(new String[0]));
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "another engine",
                () -> open(Gatun.builder()).register("t", trips));
    }

    @Test
    void refusesEndlessNestingWithoutOverflowingTheStack() {
        Expr deep = Stream.iterate(col("id"), term -> term.plus(1))
                .skip(100_000)
                .findFirst()
                .orElseThrow();
        assertFails(ErrorCode.LIMIT_EXCEEDED, "", trips.select(deep)::schema);
        DataFrame chain = Stream.iterate(trips, frame -> frame.offset(0))
                .skip(100_000)
                .findFirst()
                .orElseThrow();
        assertFails(ErrorCode.LIMIT_EXCEEDED, "", chain::count);
    }

    private List<Integer> ids(Expr condition) {
        return trips.filter(condition).select("id").toList(Integer.class);
    }
}
