package dev.gatun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;

/** The shortcuts that the engine takes for dictionaries and small ranges of keys. */
class EncodedInputTest extends EngineFixture {
    @Test
    void oneExpressionMeetsTwoDictionariesInOneBatch() {
        try (MapDictionaryProvider dictionaries = new MapDictionaryProvider();
                VectorSchemaRoot root = VectorSchemaRoot.of(
                        encoded("a", 0, "the first long text", dictionaries),
                        encoded("b", 1, "some other long text", dictionaries),
                        integers("n", FieldType.nullable(new ArrowType.Int(32, true)), 0, 1))) {
            db.register("t", root, dictionaries);
        }
        String shared = "upper(CASE WHEN n = 0 THEN a ELSE b END)";
        assertThat(rows(db.sql("SELECT CASE WHEN n = 0 THEN " + shared + " ELSE " + shared + " END FROM t")))
                .containsExactly("THE FIRST LONG TEXT", "SOME OTHER LONG TEXT");
    }

    @Test
    void aKeyThatTurnsNullStillCountsTowardTheSizeOfTheDirectIndex() {
        Gatun small = open(Gatun.builder().threads(1).memoryLimit("16MB"));
        List<String> counts = rows(small.sql("""
                SELECT count(*), sum(rows) FROM (
                  SELECT count(*) AS rows FROM range(1000000) AS t(n)
                  GROUP BY CASE WHEN n < 990000 THEN 0 ELSE n % 2 * 100000 END, CASE WHEN n < 900000 THEN n % 40 END)
                """));
        assertThat(counts).containsExactly("42|1000000");
    }

    private IntVector encoded(String name, long id, String entry, MapDictionaryProvider dictionaries) {
        DictionaryEncoding encoding = new DictionaryEncoding(id, false, null);
        VarCharVector entries = new VarCharVector(name, allocator);
        entries.setSafe(0, entry.getBytes(UTF_8));
        entries.setValueCount(1);
        dictionaries.put(new Dictionary(entries, encoding));
        return integers(name, new FieldType(true, encoding.getIndexType(), encoding), 0, 0);
    }

    private IntVector integers(String name, FieldType type, int... values) {
        IntVector vector = new IntVector(name, type, allocator);
        for (int row = 0; row < values.length; row++) {
            vector.setSafe(row, values[row]);
        }
        vector.setValueCount(values.length);
        return vector;
    }
}
