package dev.gatun;

import static dev.gatun.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;

class TablesTest extends EngineFixture {
    @Test
    void aReaderIsDrainedClosedAndKeptUntilUnregistered() {
        NumberReader reader = NumberReader.of(allocator, new long[] {1, 2}, new long[0], new long[] {3});
        db.register("Numbers", reader);
        assertThat(reader.closes).hasValue(1);
        assertThat(rows(db.table("NUMBERS"))).containsExactly("1", "2", "3");
        assertThat(db.memoryUsed()).isPositive();
        assertThat(db.unregister("numbers")).isTrue();
        assertThat(db.unregister("numbers")).isFalse();
        assertThat(db.memoryUsed()).isZero();
    }

    @Test
    void aRootOutlivesItsOwnersClose() {
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, null);
        FieldType encoded = new FieldType(true, new ArrowType.Int(32, true), encoding);
        try (VarCharVector names = new VarCharVector("names", allocator);
                IntVector codes = new IntVector("zone", encoded, allocator)) {
            names.setSafe(0, "north of the long bridge".getBytes(StandardCharsets.UTF_8));
            names.setSafe(1, "south".getBytes(StandardCharsets.UTF_8));
            names.setValueCount(2);
            codes.setSafe(0, 1);
            codes.setSafe(2, 0);
            codes.setValueCount(3);
            VectorSchemaRoot root = VectorSchemaRoot.of(codes);
            db.register("coded", root, new MapDictionaryProvider(new Dictionary(names, encoding)));
            db.register("plain", VectorSchemaRoot.of(names));
            assertThatThrownBy(() -> db.register("lost", root))
                    .isInstanceOf(GatunException.class)
                    .hasMessageContaining("dictionary");
        }
        assertThat(rows(db.table("coded"))).containsExactly("south", "null", "north of the long bridge");
        assertThat(db.table("plain").count()).isEqualTo(2);
    }

    @Test
    void namesResolveAnewButARunningQueryKeepsItsTable() {
        db.register("t", NumberReader.of(allocator, new long[] {1}));
        DataFrame frame = db.table("t");
        try (RowCursor running = frame.cursor()) {
            db.register("t", NumberReader.of(allocator, new long[] {2}));
            assertThat(rows(frame)).containsExactly("2");
            db.unregister("t");
            assertFails(ErrorCode.NOT_FOUND, "\"t\"", frame::count);
            assertThat(running.next()).isTrue();
            assertThat(running.getLong(0)).isEqualTo(1);
        }
        assertThat(db.memoryUsed()).isZero();
    }

    @Test
    void resultsPassBetweenEnginesThroughReadersAndTheCInterface() throws IOException {
        Gatun other = open(Gatun.builder());
        DataFrame source = other.sql("SELECT n, 'row ' || n AS label FROM generate_series(1, 10000) AS t(n)");
        db.register("reader", source.toArrow(allocator));
        db.register("feedback", db.stream(db.table("reader").toArrow(allocator)));
        try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            source.toArrowStream(allocator, stream);
            db.register("drained", stream, allocator);
        }
        try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            source.toArrowStream(allocator, stream);
            db.register("streamed", db.stream(stream, allocator));
        }
        for (String table : List.of("reader", "feedback", "drained", "streamed")) {
            assertThat(rows(db.sql("SELECT sum(n), max(label) FROM " + table))).containsExactly("50005000|row 9999");
        }
        try (ArrowReader reader = db.table("drained").filter(col("n").eq(77)).toArrow(allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(((BigIntVector) reader.getVectorSchemaRoot().getVector("n")).get(0))
                    .isEqualTo(77);
            assertThat(reader.loadNextBatch()).isFalse();
        }
    }

    @Test
    void viewsComeFromSqlOrDataFrames() {
        assertThat(db.sql("CREATE VIEW v AS SELECT 1 AS n").schema().size()).isZero();
        db.register("w", db.sql("SELECT n + ? AS n FROM v", 10));
        assertFails(ErrorCode.ALREADY_EXISTS, "\"V\"", () -> db.sql("CREATE VIEW V AS SELECT 2 AS n"));
        db.sql("CREATE VIEW IF NOT EXISTS v AS SELECT 2 AS n");
        assertThat(rows(db.table("w"))).containsExactly("11");
        db.sql("CREATE OR REPLACE VIEW v AS SELECT 3 AS n");
        assertThat(rows(db.sql("SELECT n, ? FROM w", "own"))).containsExactly("13|own");
        assertThatThrownBy(() -> db.register("v", db.table("w"))).hasMessageContaining("itself");
        assertThat(rows(db.table("v"))).containsExactly("3");
        assertThat(db.sql("DROP VIEW v").count()).isZero();
        db.sql("DROP VIEW IF EXISTS v");
        assertFails(ErrorCode.NOT_FOUND, "\"v\"", () -> db.sql("DROP VIEW v"));
        assertFails(ErrorCode.NOT_FOUND, "\"v\"", () -> db.sql("CREATE VIEW x AS SELECT * FROM v"));
    }

    @Test
    void viewStatementsLeaveTablesAlone() {
        db.register("t", NumberReader.of(allocator, new long[] {1}));
        assertFails(ErrorCode.INVALID_ARGUMENT, "not a view", () -> db.sql("DROP VIEW IF EXISTS t"));
        assertFails(ErrorCode.INVALID_ARGUMENT, "not a view", () -> db.sql("CREATE OR REPLACE VIEW t AS SELECT 2"));
        assertThat(rows(db.table("t"))).containsExactly("1");
    }

    @Test
    void aQueryIsCheckedAtOnceAndRunsLater() {
        assertFails(ErrorCode.SYNTAX, "line 1", () -> db.sql("SELEC 1"));
        assertFails(ErrorCode.NOT_FOUND, "\"x\"", () -> db.sql("SELECT x"));
        assertFails(ErrorCode.TYPE_MISMATCH, "DATE", () -> db.sql("SELECT DATE '2020-01-01' * 2"));
        assertFails(ErrorCode.INVALID_ARGUMENT, "parameter", () -> db.sql("SELECT ?, ?", 1));
        assertFails(ErrorCode.INVALID_ARGUMENT, "parameter", () -> db.sql("SELECT ?", 1, 2));
        assertFails(ErrorCode.INVALID_ARGUMENT, "parameter", () -> db.sql("DROP VIEW IF EXISTS v", 1));
        DataFrame failing = db.sql("SELECT s::INT FROM (VALUES ('x')) AS t(s)");
        assertFails(ErrorCode.CONVERSION, "x", failing::execute);
    }

    @Test
    void aScriptsErrorsPointIntoTheScript() {
        List<ScriptStatement> script = db.script("SELECT ';'; -- a; comment\n;SELEC 2;\n  SELECT nope");
        assertThat(script).hasSize(3);
        assertThat(rows(script.get(0).run())).containsExactly(";");
        assertFails(ErrorCode.SYNTAX, "line 2, column 2", script.get(1)::run);
        assertFails(ErrorCode.NOT_FOUND, "line 3, column 10", script.get(2)::run);
    }
}
