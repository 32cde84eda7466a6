package dev.gatun;

import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.list;
import static dev.gatun.Expressions.struct;
import static dev.gatun.Expressions.unnest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nested values as a caller gives and gets them. */
class NestedValuesTest extends EngineFixture {
    private static final String MIXED = """
            SELECT n, CASE WHEN n % 7 > 0 THEN [n, NULL, n % 3] END AS l,
                   CASE WHEN n % 5 > 0 THEN {'t': 'a text that is not inline ' || n, 'k': [[n % 4], []]} END AS s,
                   MAP {n % 2: [n::DOUBLE]} AS m, CASE WHEN n % 3 > 0 THEN [n, -n]::FLOAT[2] END AS e
            FROM range(20000) r(n)""";

    @TempDir
    Path folder;

    record Point(int x, String label) {}

    record Shape(List<Point> points, Map<String, Long> counts, float[] embedding) {}

    @Test
    void valuesBecomeListsMapsAndRecords() {
        DataFrame shapes = db.sql(
                "SELECT [{'label': 'a', 'x': 1}, NULL] AS points, MAP {'n': 2} AS counts, [0.5, 2]::FLOAT[2] AS embedding");
        Shape shape = shapes.toList(Shape.class).getFirst();
        assertThat(shape.points()).containsExactly(new Point(1, "a"), null);
        assertThat(shape.counts()).isEqualTo(Map.of("n", 2L));
        assertThat(shape.embedding()).containsExactly(0.5f, 2f);
        assertThat(shapes.select("points").toList(Object.class))
                .containsExactly(Arrays.asList(Map.of("label", "a", "x", 1), null));
        assertThat(db.sql("SELECT []::INT[][]").toList(Object.class)).containsExactly(List.of());
        assertFails(
                ErrorCode.CONVERSION,
                "holds NULL",
                () -> db.sql("SELECT [NULL::INT]").toList(int[].class));
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "its type is INTEGER[]",
                () -> db.sql("SELECT [1]").toList(String.class));
    }

    @Test
    void collectionsArraysAndMapsAreParameters() {
        assertThat(rows(db.sql(
                        "SELECT $1, typeof($1), $2[2], $3['k']",
                        Arrays.asList(1L, null),
                        new float[] {1, 2},
                        Map.of("k", List.of("v")))))
                .containsExactly("[1, NULL]|BIGINT[]|2.0|[v]");
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "64 levels",
                () -> db.sql("SELECT ?", cycle).execute());
    }

    @Test
    void dataFramesBuildAndTakeApart() {
        DataFrame built = db.sql("SELECT 1 AS a")
                .select(struct("l", list(col("a"), 5), "t", "x").as("s"));
        assertThat(rows(built.select(col("s").field("l").get(-1), unnest(col("s")))))
                .containsExactly("5|[1, 5]|x");
        assertThat(rows(built.withColumn("e", unnest(col("s").field("l"))).select("e")))
                .containsExactly("1", "5");
    }

    @Test
    void openColumnsPassThroughCDataFilesAndEveryOperator() throws IOException {
        db.sql("CREATE TABLE packed AS " + MIXED).execute();
        try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            db.table("packed").toArrowStream(allocator, stream);
            db.register("imported", stream, allocator);
        }
        Path file = folder.resolve("mixed.arrow");
        db.sql("COPY imported TO '" + file + "'").execute();
        for (String query : List.of(
                "FROM @ WHERE n % 11 = 0",
                "SELECT s.k[1][1], count(l), min(s), max(e) FROM @ GROUP BY 1 ORDER BY 1",
                "SELECT s.k, count(*) FROM @ WHERE l[3] = 1 GROUP BY 1 ORDER BY 1",
                "FROM @ ORDER BY m DESC, n",
                "FROM @ ORDER BY s, n LIMIT 5",
                "SELECT a.*, r FROM @ a LEFT JOIN range(40) q(r) ON a.n = r % 10 WHERE n < 30 ORDER BY n, r",
                "SELECT count(*), sum(a.l[1]) FROM @ a JOIN @ b USING (e)",
                "SELECT n, x, s, l FROM @, unnest(l) u(x) WHERE n % 101 = 1",
                "SELECT coalesce(l, e::BIGINT[]), m[1] FROM @ UNION ALL SELECT [1], NULL")) {
            List<String> expected = rows(db.sql(query.replace("@", "packed")));
            assertThat(expected).isNotEmpty();
            for (String table : List.of("imported", "'" + file + "'")) {
                assertThat(rows(db.sql(query.replace("@", table))))
                        .as("%s on %s", query, table)
                        .isEqualTo(expected);
            }
        }
        assertThat(db.table("imported").select("e").toList(Object.class))
                .isEqualTo(db.sql(MIXED).select("e").toList(Object.class));
    }

    @Test
    void aLongListIsNotCopiedForEachOfItsElements() {
        Gatun small = open(Gatun.builder().threads(2).memoryLimit("64MB"));
        small.sql("CREATE TABLE t AS SELECT ? AS l", (Object)
                        LongStream.range(0, 30_000).toArray())
                .execute();
        assertThat(rows(small.sql("SELECT count(*), sum(x), max(len(l) + x), sum(l[x + 1]) FROM t, unnest(l) u(x)")))
                .containsExactly("30000|449985000|59999|449985000");
    }

    @Test
    void onlyTheLeavesAndRowsThatAreReadAreChecked() throws IOException {
        try (ArrowReader reader = db.sql("SELECT n, {'a': n, 'l': [n, n]} AS s FROM range(4) r(n)")
                .toArrow(allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            try (VectorSchemaRoot slice = root.slice(1, 2)) {
                db.register("slice", slice);
            }
            ListVector lists = (ListVector) ((StructVector) root.getVector("s")).getChild("l");
            lists.getOffsetBuffer().setInt(4, 1000);
            db.register("t", root);
        }
        assertThat(rows(db.sql("SELECT s FROM slice")))
                .containsExactly("{'a': 1, 'l': [1, 1]}", "{'a': 2, 'l': [2, 2]}");
        assertThat(rows(db.sql("SELECT sum(s.a) FROM t"))).containsExactly("6");
        assertThat(rows(db.sql("SELECT s.l FROM t WHERE n > 1"))).containsExactly("[2, 2]", "[3, 3]");
        assertFails(
                ErrorCode.INVALID_DATA, "column \"s\": 1000 elements from 0", () -> rows(db.sql("SELECT s.l FROM t")));
    }
}
