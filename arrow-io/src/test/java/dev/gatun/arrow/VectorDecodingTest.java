package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.type.DecimalType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A caller's vectors: their less common forms, and content that breaks Arrow's rules. */
class VectorDecodingTest extends ArrowTestBase {
    private ArrowTable share(FieldVector... vectors) {
        return own(ArrowTable.share(VectorSchemaRoot.of(vectors), null, pool));
    }

    @Test
    void stringsOfOneByteAndThoseThatOnlyAverageOne() {
        String[][] cases = {
            {"A", "N", "R"},
            {"A", "N", "R", "F"},
            {"AB", "", "R"},
            {"A", "", "NR"},
            {"A", "B", "", "NR"},
            {"é", ""},
            {"x"}
        };
        for (String[] values : cases) {
            LargeVarCharVector large = own(new LargeVarCharVector("large", allocator));
            for (int row = 0; row < values.length; row++) {
                large.setSafe(row, values[row].getBytes(StandardCharsets.UTF_8));
            }
            large.setValueCount(values.length);
            for (int size : new int[] {2, 100}) {
                batchRows = size;
                assertThat(texts(share(strings(values)))).containsExactly(values);
                assertThat(texts(share(large))).containsExactly(values);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1000, Integer.MAX_VALUE, Integer.MIN_VALUE})
    void aBadOffsetFailsOnlyTheRowsThatUseIt(int offset) {
        VarCharVector vector = strings("one", "two", "three", "four");
        ArrowTable table = share(vector);
        vector.getOffsetBuffer().setInt(2 * 4, offset);
        assertFails(ErrorCode.INVALID_DATA, "column \"text\": offsets", () -> rows(table));
        assertThat(texts(table, keep(row -> row == 0 || row == 3))).containsExactly("one", "four");
    }

    @Test
    void aLastOffsetPastTheDataIsRefused() {
        VarCharVector vector = strings("one", "two");
        vector.getOffsetBuffer().setInt(2 * 4, 1 << 30);
        assertFails(ErrorCode.INVALID_DATA, "column \"text\"", () -> rows(share(vector)));
    }

    @Test
    void aCharacterSplitBetweenRowsIsNotText() {
        VarCharVector vector = strings("é", "");
        ArrowTable table = share(vector);
        vector.getOffsetBuffer().setInt(4, 1);
        assertFails(ErrorCode.INVALID_DATA, "not valid UTF-8, at index 0", () -> rows(table));
        vector.getValidityBuffer().setByte(0, 0);
        assertThat(texts(share(vector))).containsExactly(null, null);
    }

    @Test
    void textIsValidJustWhenTheJdkSaysSo() {
        int[] edges = {0, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
        };
        Random random = new Random(2);
        VarCharVector vector = strings("");
        int valid = 0;
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = new byte[4 + random.nextInt(20)];
            int start = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, start + 2 + random.nextInt(3));
            for (int at = start; at < end; at++) {
                bytes[at] = (byte) edges[at == start ? 8 + random.nextInt(9) : random.nextInt(9)];
            }
            vector.setSafe(0, bytes);
            try (ArrowTable table = ArrowTable.share(VectorSchemaRoot.of(vector), null, pool)) {
                try {
                    String text = StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(bytes))
                            .toString();
                    assertThat(texts(table)).containsExactly(text);
                    valid++;
                } catch (CharacterCodingException _) {
                    assertFails(ErrorCode.INVALID_DATA, "UTF-8", () -> rows(table));
                }
            }
        }
        assertThat(valid).isBetween(100, 1900);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 12, 13, 40})
    void viewsMustShowText(int length) {
        byte[] bytes = new byte[length];
        bytes[length - 1] = (byte) 0xC3;
        ViewVarCharVector vector = own(new ViewVarCharVector("view", allocator));
        vector.setSafe(0, bytes);
        vector.setValueCount(1);
        assertFails(ErrorCode.INVALID_DATA, "not valid UTF-8", () -> rows(share(vector)));
    }

    @Test
    void badViewsFail() {
        int[][] damage = {{0, -1}, {0, 1 << 30}, {8, 1}, {8, -1}, {12, -1}, {12, Integer.MAX_VALUE}};
        for (int[] change : damage) {
            ViewVarCharVector vector = own(new ViewVarCharVector("view", allocator));
            vector.setSafe(0, "longer than twelve bytes".getBytes(StandardCharsets.UTF_8));
            vector.setSafe(1, "short".getBytes(StandardCharsets.UTF_8));
            vector.setValueCount(2);
            ArrowTable table = share(vector);
            assertThat(texts(table)).containsExactly("longer than twelve bytes", "short");
            vector.getDataBuffer().setInt(change[0], change[1]);
            assertFails(ErrorCode.INVALID_DATA, "column \"view\": a view", () -> rows(table));
            assertThat(texts(table, keep(row -> row == 1))).containsExactly("short");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 32, 64})
    void codesOfEveryWidthAndSignAreChecked(int bits) {
        List<String> entries = new ArrayList<>(counting(0, 200));
        entries.set(1, null);
        entries.set(2, "0");
        for (boolean signed : new boolean[] {true, false}) {
            ArrowType.Int index = new ArrowType.Int(bits, signed);
            DictionaryEncoding encoding = new DictionaryEncoding(5, false, index);
            DictionaryProvider provider = new DictionaryProvider.MapDictionaryProvider(
                    new Dictionary(strings(entries.toArray(String[]::new)), encoding));
            FieldVector codes =
                    own(new FieldType(true, index, encoding).createNewSingleVector("coded", allocator, null));
            long[] values = {0, 1, 2, 7, signed ? 127 : 199};
            for (int row = 0; row < values.length; row++) {
                ((BaseIntVector) codes).setWithPossibleTruncate(row, values[row]);
            }
            codes.setValueCount(6);
            VectorSchemaRoot root = VectorSchemaRoot.of(codes);
            ArrowTable table = own(ArrowTable.share(root, provider, pool));
            assertThat(texts(table)).containsExactly("0", null, "0", "7", signed ? "127" : "199", null);
            for (long bad : new long[] {-1, 200, bits == 64 ? 1L << 32 : 201}) {
                ((BaseIntVector) codes).setWithPossibleTruncate(3, bad);
                assertFails(ErrorCode.INVALID_DATA, "outside its dictionary of 200", () -> rows(table));
                assertThat(texts(table, keep(row -> row < 3))).containsExactly("0", null, "0");
            }
            assertFails(ErrorCode.INVALID_ARGUMENT, "dictionary 5", () -> ArrowTable.of(root, null, pool));
        }
    }

    @Test
    void halfFloatsAndMillisecondDates() {
        Float2Vector halves = own(new Float2Vector("half", allocator));
        halves.setSafe(0, Float.floatToFloat16(-1.5f));
        halves.setValueCount(2);
        assertThat(texts(share(halves))).containsExactly("-1.5", null);
        DateMilliVector dates = own(new DateMilliVector("date", allocator));
        dates.setSafe(0, -1);
        dates.setSafe(1, Long.MAX_VALUE);
        dates.setValueCount(2);
        assertThat(texts(share(dates), keep(row -> row == 0))).containsExactly("-1");
        assertFails(ErrorCode.INVALID_DATA, "out of range", () -> rows(share(dates)));
    }

    @Test
    void aNegativeScaleBecomesZeros() {
        DecimalVector vector = own(new DecimalVector("d", allocator, 25, -13));
        vector.setSafe(0, new BigDecimal(new BigInteger("-" + "9".repeat(25)), -13));
        vector.setSafe(1, new BigDecimal(BigInteger.ONE.shiftLeft(64).negate(), -13));
        vector.setValueCount(2);
        ArrowTable table = share(vector);
        assertThat(table.schema().types()).containsExactly(new DecimalType(38, 0));
        assertThat(texts(table))
                .containsExactly("-" + "9".repeat(25) + "0".repeat(13), "-18446744073709551616" + "0".repeat(13));
    }

    @Test
    void decimalsPastTheirPrecision() {
        Decimal256Vector wide = own(new Decimal256Vector("wide", allocator, 38, 0));
        wide.setSafe(0, 1);
        wide.setValueCount(1);
        wide.getDataBuffer().setLong(16, 1);
        assertFails(ErrorCode.INVALID_DATA, "more digits", () -> rows(share(wide)));
        DecimalVector full = own(new DecimalVector("full", allocator, 38, 0));
        full.setSafe(0, 0);
        full.setValueCount(1);
        full.getDataBuffer().setLong(8, Long.MIN_VALUE);
        assertThat(texts(share(full)))
                .containsExactly(BigInteger.ONE.shiftLeft(127).negate().toString());
    }

    @Test
    void anUnsupportedColumnLeavesTheOthersReadable() {
        ListVector lists = own(ListVector.empty("list", allocator));
        lists.addOrGetVector(FieldType.nullable(new ArrowType.Decimal(60, 0, 256)));
        lists.setValueCount(1);
        ArrowTable table = share(lists, strings("flat"));
        assertThat(table.schema().types()).containsExactly(new OpaqueType("DECIMAL(60,0)"), PrimitiveType.VARCHAR);
        assertThat(texts(table)).containsExactly("flat");
    }

    @Test
    void aShortOrClosedVectorIsRefused() {
        VarCharVector second = strings("a");
        assertFails(ErrorCode.INVALID_DATA, "1 values, and its batch 2 rows", () -> share(strings("a", "b"), second));
        VectorSchemaRoot root = VectorSchemaRoot.of(second);
        second.close();
        assertFails(ErrorCode.INVALID_DATA, "0 values", () -> ArrowTable.of(root, null, pool));
    }
}
