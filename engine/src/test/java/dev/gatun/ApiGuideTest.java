package dev.gatun;

import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.desc;
import static dev.gatun.Expressions.grouping;
import static dev.gatun.Expressions.lead;
import static dev.gatun.Expressions.max;
import static dev.gatun.Expressions.scalar;
import static dev.gatun.Expressions.sum;
import static dev.gatun.Expressions.window;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/api.md, and checks that the page shows this very code. */
class ApiGuideTest extends EngineFixture {
    private final StringWriter printed = new StringWriter();
    private final PrintWriter out = new PrintWriter(printed);

    @Test
    void theOpeningExample() throws IOException {
        ArrowReader trips = db.sql(
                        "SELECT * FROM (VALUES ('a', 11e0), ('b', 30e0), ('a', 12e0), ('c', 9e0)) t(zone, fare)")
                .toArrow(allocator);
        try (Gatun db = Gatun.open()) {
            db.register("trips", trips); // an ArrowReader

            DataFrame busiest = db.table("trips")
                    .filter(col("fare").gt(10))
                    .groupBy("zone")
                    .aggregate(sum("fare").as("total"))
                    .orderBy(desc("total"))
                    .limit(10);
            try (ArrowReader batches = busiest.toArrow(allocator)) {
                while (batches.loadNextBatch()) {
                    out.print(batches.getVectorSchemaRoot().contentToTSVString());
                }
            }

            record Zone(String zone, long trips) {}
            List<Zone> zones = db.sql(
                            "SELECT zone, count(*) AS trips FROM trips WHERE fare > ? GROUP BY zone ORDER BY zone", 10)
                    .toList(Zone.class);
            out.println(zones);
        }
        assertThat(printed.toString().lines())
                .containsExactly("zone\ttotal", "b\t30.0", "a\t23.0", "[Zone[zone=a, trips=2], Zone[zone=b, trips=1]]");
    }

    @Test
    void theSubqueryExample() {
        DataFrame trips = db.sql("FROM (VALUES ('a', 11), ('b', 30), ('a', 12)) t(zone, fare)");
        DataFrame zones = db.sql("SELECT 'a' AS zone, 'Airport' AS label");
        DataFrame sameZone = trips.filter(col("zone").eq(col("t", "zone")));
        DataFrame dearest = trips.as("t")
                .filter(col("fare").eq(scalar(sameZone.aggregate(max("fare")))))
                .join(zones, JoinType.LEFT, "zone");
        assertThat(rows(dearest.select(col("fare"), col("label").isNull())))
                .containsExactlyInAnyOrder("12|false", "30|true");
    }

    @Test
    void theWindowExample() {
        DataFrame trips = db.sql("FROM (VALUES (1, 'a', 11, NULL), (2, 'b', 30, 9), (3, 'a', 12, 1))")
                .as("trips", "id", "zone", "fare", "previous");
        Window byZone = window().partitionBy("zone").orderBy("id");
        DataFrame latest = trips.withColumn(
                        "recent", sum("fare").over(byZone.rows(Window.preceding(2), Window.CURRENT_ROW)))
                .qualify(lead(col("id"), 1).over(byZone).isNull());
        DataFrame totals = trips.rollup("zone").aggregate(sum("fare"), grouping("zone"));
        DataFrame legs = trips.filter(col("previous").isNull())
                .select("id")
                .recurse(
                        "r",
                        last -> trips.join(last, col("previous").eq(col("r", "id")))
                                .select(col("trips", "id")));
        assertThat(rows(latest.select("id", "recent"))).containsExactlyInAnyOrder("2|30", "3|23");
        assertThat(rows(totals)).containsExactlyInAnyOrder("a|23|0", "b|30|0", "null|53|1");
        assertThat(rows(legs)).containsExactlyInAnyOrder("1", "3");
    }

    @Test
    void theCursorExample() {
        try (Gatun db = Gatun.builder().threads(2).memoryLimit("256MB").open();
                RowCursor row = db.sql("SELECT n, n * n FROM generate_series(1, ?) AS t(n)", 3)
                        .cursor()) {
            while (row.next()) {
                out.println(row.getLong(0) + " squared is " + row.getLong(1));
            }
        }
        assertThat(printed.toString().lines()).containsExactly("1 squared is 1", "2 squared is 4", "3 squared is 9");
    }

    @Test
    void thePageShowsTheseExamples() throws IOException {
        assertShows("api.md", 4, getClass());
    }

    static void assertShows(String page, int examples, Class<?> test) throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/gatun", test.getSimpleName() + ".java"));
        assertThat(Pattern.compile("(?s)```java(.*?)```")
                        .matcher(Files.readString(Path.of("../docs", page)))
                        .results())
                .hasSize(examples)
                .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example.group(1)));
    }
}
