package dev.gatun.parquet.write;

import static dev.gatun.type.PrimitiveType.BIGINT;
import static dev.gatun.type.PrimitiveType.BLOB;
import static dev.gatun.type.PrimitiveType.DOUBLE;
import static dev.gatun.type.PrimitiveType.INTEGER;
import static dev.gatun.type.PrimitiveType.INTERVAL;
import static dev.gatun.type.PrimitiveType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Gatun;
import dev.gatun.parquet.ArrowHints;
import dev.gatun.parquet.LeafType;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A reader other than parquet-java shows what it read by writing a copy, which parquet-java then reads. */
class ParquetWriterTest {
    private static final List<Type> LEAVES = Stream.of(
                    Stream.of(PrimitiveType.values()),
                    IntStream.of(4, 9, 10, 18, 19, 38).mapToObj(precision -> new DecimalType(precision, 2)),
                    Stream.of(Resolution.values())
                            .flatMap(unit -> Stream.of(
                                    new TimeType(unit), new TimestampType(unit, null), new DurationType(unit))),
                    Stream.of(TimestampType.TIMESTAMPTZ, new TimestampType(Resolution.MILLISECOND, "Asia/Tokyo")))
            .<Type>flatMap(types -> types)
            .toList();

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("gatun.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyTypeReadsBackEqual(int seed) throws Exception {
        Random random = new Random(seed);
        List<Type> types = new ArrayList<>(LEAVES);
        Stream.generate(() -> nested(random, 3)).limit(6).forEach(types::add);
        String codec = List.of("snappy", "zstd", "uncompressed").get(seed % 3);
        roundTrip(
                types,
                rows(types, 1 + random.nextInt(1200), random),
                Map.of("compression", codec, "row_group_size", 500));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void chunksOfManyPagesReadBackEqual(int seed) throws Exception {
        Random random = new Random(~seed);
        List<Type> types = List.of(LEAVES.get(seed % LEAVES.size()), pick(LEAVES, random), VARCHAR, nested(random, 1));
        roundTrip(types, rows(types, 35_000, random), Map.of());
    }

    @Test
    void aDictionaryThatFillsUpGivesWay() throws Exception {
        int repeating = 20_000;
        List<List<Object>> rows = LongStream.range(0, 100_000)
                .map(row -> row < repeating ? row % 7 : row)
                .mapToObj(key -> List.<Object>of(
                        Value.of(BIGINT, key), new Value.Floating(DOUBLE, -key), Value.of("customer number " + key)))
                .toList();
        Path file = roundTrip(List.of(BIGINT, DOUBLE, VARCHAR), rows, Map.of());
        assertThat(dataEncodings(file, 0)).containsOnly(Encoding.RLE_DICTIONARY, Encoding.DELTA_BINARY_PACKED);
        assertThat(dataEncodings(file, 1)).containsOnly(Encoding.RLE_DICTIONARY, Encoding.PLAIN);
        assertThat(dataEncodings(file, 2)).containsOnly(Encoding.RLE_DICTIONARY, Encoding.PLAIN);
    }

    @Test
    void integersKeepTheirCodesAsTheirRangeWidens() throws Exception {
        long[] steps = {1, -300, 9000, 1L << 32, Long.MAX_VALUE / 3};
        List<List<Object>> rows = IntStream.range(0, 17_000 * steps.length)
                .mapToObj(row ->
                        List.<Object>of(Value.of(BIGINT, row % 5 == 0 ? row % 3 : row % 4 * steps[row / 17_000])))
                .toList();
        assertThat(dataEncodings(roundTrip(List.of(BIGINT), rows, Map.of()), 0)).containsOnly(Encoding.RLE_DICTIONARY);
    }

    @Test
    void deltasWrapAround() throws Exception {
        List<List<Object>> rows = IntStream.range(0, 3000)
                .mapToObj(row -> List.<Object>of(
                        Value.of(
                                INTEGER,
                                row % 700 == 0
                                        ? Integer.MIN_VALUE + row
                                        : Integer.MAX_VALUE - row + (row == 9 ? Integer.MIN_VALUE : 0)),
                        Value.of(
                                BIGINT,
                                row % 700 == 0
                                        ? Long.MIN_VALUE + row
                                        : Long.MAX_VALUE - row + (row == 9 ? Long.MIN_VALUE : 0))))
                .toList();
        Path file = roundTrip(List.of(INTEGER, BIGINT), rows, Map.of());
        assertThat(dataEncodings(file, 0)).containsOnly(Encoding.DELTA_BINARY_PACKED);
        assertThat(dataEncodings(file, 1)).containsOnly(Encoding.DELTA_BINARY_PACKED);
    }

    @Test
    void pagesOfHugeStringsAndListsHoldWholeRows() throws Exception {
        List<List<Object>> rows = IntStream.range(0, 9)
                .mapToObj(row -> List.<Object>of(
                        Value.of(row + "é".repeat(row == 4 ? 3_000_000 : 300_000)),
                        IntStream.range(0, 3)
                                .mapToObj(index -> Value.of("x".repeat(250_000) + row / 2 + index))
                                .toList(),
                        IntStream.range(0, row == 2 ? 40_000 : 1)
                                .mapToObj(index -> Value.of(INTEGER, index))
                                .toList()))
                .toList();
        Path file = roundTrip(List.of(VARCHAR, new ListType(VARCHAR), new ListType(INTEGER)), rows, Map.of());
        assertThat(StatisticsCheck.footer(file).row_groups.getFirst().columns)
                .allSatisfy(chunk -> assertThat(chunk.meta_data.encoding_stats.stream()
                                .mapToInt(pages -> pages.count)
                                .sum())
                        .isGreaterThan(1));
    }

    @Test
    void noRowsAndOnlyNulls() throws Exception {
        List<Type> types = new ArrayList<>(LEAVES);
        types.add(new MapType(VARCHAR, new ListType(StructType.of(new Field("a", INTEGER)))));
        roundTrip(types, List.of(), Map.of());
        roundTrip(types, Collections.nCopies(100, Collections.nCopies(types.size(), null)), Map.of());
    }

    @Test
    void pagesOfNullsMayLieAroundCodedOnes() throws Exception {
        List<List<Object>> rows = IntStream.range(0, 70_000)
                .mapToObj(row -> row / 17_000 == 1 || row > 69_000
                        ? List.<Object>of(Value.of(INTEGER, row % 3), Value.of("v" + row % 3))
                        : Arrays.<Object>asList(null, null))
                .toList();
        roundTrip(List.of(INTEGER, VARCHAR), rows, Map.of());
    }

    @Test
    void aLongStringThatNothingShorterExceedsHasNoBounds() throws Exception {
        byte[] ones = new byte[100];
        Arrays.fill(ones, (byte) -1);
        String last = Character.toString(Character.MAX_CODE_POINT);
        Path file = write(
                List.of(BLOB, VARCHAR, VARCHAR),
                List.of(List.of(
                        new Value.Bytes(BLOB, ones), Value.of(last.repeat(20)), Value.of("\uD7FF" + last.repeat(20)))),
                Map.of());
        assertThat(StatisticsCheck.footer(file).row_groups.getFirst().columns)
                .extracting(chunk -> chunk.meta_data.statistics)
                .extracting(Statistics::getMax_value)
                .containsExactly(null, null, "\uE000".getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "INTERVAL '-1 month', a negative part",
        "INTERVAL '-1 day', a negative part",
        "INTERVAL '-1 second', a negative part",
        "INTERVAL '1 microsecond', a fraction of a millisecond",
        "INTERVAL '1194 hours', a time of over 1193 hours"
    })
    void anIntervalThatWouldChangeIsRefused(String value, String cause) {
        Path file = folder.resolve("intervals.parquet");
        try (Gatun db = Gatun.open()) {
            assertThatThrownBy(() -> db.sql("SELECT " + value + " AS wait").writeParquet(file))
                    .hasMessageContainingAll("\"wait\"", cause, "VARCHAR");
        }
        assertThat(file).doesNotExist();
    }

    @Test
    void theLongestTimeOfAnIntervalIsKept() throws Exception {
        Value longest = new Value.Integral(INTERVAL, RandomValues.interval(1, 2, 0xFFFF_FFFFL));
        Path file = write(List.of(INTERVAL), List.of(List.of(longest)), Map.of());
        assertThat(ParquetJava.rows(file)).containsExactly(List.of(ParquetJava.expected(longest)));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery("SELECT c0::VARCHAR FROM '" + file + "'")) {
            assertThat(result.next()).isTrue();
            assertThat(result.getString(1)).isEqualTo("1 month 2 days 1193:02:47.295");
        }
    }

    @Test
    void otherValuesAndTypesThatDoNotFitAreRefused() {
        Type seconds = new TimestampType(Resolution.SECOND, null);
        assertThatThrownBy(() -> write(List.of(seconds), List.of(List.of(Value.of(seconds, 1L << 60))), Map.of()))
                .hasMessageContainingAll("\"c0\"", "too many to store as milliseconds");
        assertThatThrownBy(() -> write(List.of(new ListType(StructType.of())), List.of(), Map.of()))
                .hasMessageContainingAll("\"c0.list.element\"", "at least one field");
        assertThatThrownBy(() -> write(List.of(INTERVAL), List.of(), Map.of("compression", "lzo")))
                .hasMessageContainingAll("compression", "snappy, zstd");
    }

    @Test
    void readersSeeTheTypesThatWereWritten() throws Exception {
        List<Type> types = new ArrayList<>(LEAVES.stream()
                .filter(type ->
                        type != PrimitiveType.NULL && (type instanceof PrimitiveType || type instanceof DecimalType))
                .toList());
        types.addAll(List.of(TimeType.TIME, TimestampType.TIMESTAMP, new TimestampType(Resolution.NANOSECOND, null)));
        types.add(new MapType(VARCHAR, new ListType(StructType.of(new Field("a", INTEGER)))));
        Path file = write(types, List.of(), Map.of());
        try (Gatun db = Gatun.open();
                Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet columns = statement.executeQuery("DESCRIBE FROM '" + file + "'")) {
            assertThat(db.read(file).schema().types()).isEqualTo(types);
            for (Type type : types) {
                assertThat(columns.next()).isTrue();
                assertThat(columns.getString("column_type")).isEqualTo(type.toString());
            }
        }
    }

    @Test
    void durationsAndZonesAreKeptAsHints() throws Exception {
        Type duration = new DurationType(Resolution.SECOND);
        Type tokyo = new TimestampType(Resolution.MICROSECOND, "Asia/Tokyo");
        FileMetaData footer = StatisticsCheck.footer(write(List.of(BIGINT, duration, tokyo), List.of(), Map.of()));
        assertThat(hintedTypes(footer)).containsExactly(BIGINT, duration, tokyo);
        footer.key_value_metadata.getFirst().setValue("AAAAAAAAAAD/////");
        assertThat(hintedTypes(footer)).containsExactly(BIGINT, BIGINT, TimestampType.TIMESTAMPTZ);
    }

    private static Stream<Type> hintedTypes(FileMetaData footer) {
        return IntStream.range(0, footer.schema.size() - 1)
                .mapToObj(leaf -> ArrowHints.read(footer)
                        .refine(leaf, LeafType.of(footer.schema.get(leaf + 1), false))
                        .type());
    }

    @Test
    void repeatedNamesGetASuffix() throws Exception {
        Path file = folder.resolve("names.parquet");
        try (Gatun db = Gatun.open()) {
            db.sql("SELECT 1 AS a, 2 AS a, 3 AS a_1, 4 AS a").writeParquet(file);
        }
        assertThat(StatisticsCheck.footer(file).schema)
                .extracting(element -> element.name)
                .containsExactly("schema", "a", "a_2", "a_1", "a_3");
    }

    private Path roundTrip(List<Type> types, List<List<Object>> rows, Map<String, ?> options) throws Exception {
        Path file = write(types, rows, options);
        List<Object> expected = rows.stream().map(ParquetJava::expected).toList();
        assertRows("parquet-java", file, expected, types);
        StatisticsCheck.check(file);
        Path copy = folder.resolve("copy.parquet");
        String sql =
                "COPY (SELECT * FROM '%s') TO '%s' (FORMAT parquet, COMPRESSION uncompressed)".formatted(file, copy);
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute(sql);
        }
        assertRows("DuckDB", copy, expected, types);
        try (Gatun db = Gatun.open()) {
            db.sql(sql);
        }
        assertRows("Gatun", copy, expected, types);
        return file;
    }

    private static void assertRows(String reader, Path file, List<Object> expected, List<Type> types)
            throws IOException {
        List<Object> actual = ParquetJava.rows(file);
        assertThat(actual.size()).as(reader).isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            for (int column = 0; !actual.get(row).equals(expected.get(row)) && column < types.size(); column++) {
                assertThat((Object) ((List<?>) actual.get(row)).get(column))
                        .as("%s, row %d of %s", reader, row, types.get(column))
                        .isEqualTo(((List<?>) expected.get(row)).get(column));
            }
        }
    }

    private Path write(List<Type> types, List<List<Object>> rows, Map<String, ?> options) throws IOException {
        Path file = folder.resolve("written.parquet");
        TestFiles.write(file, new Schema(fields(types)), rows, options, new Random(rows.size()));
        return file;
    }

    private static List<Encoding> dataEncodings(Path file, int column) throws IOException {
        return StatisticsCheck.footer(file).row_groups.getFirst().columns.get(column).meta_data.encoding_stats.stream()
                .filter(pages -> pages.page_type == org.apache.parquet.format.PageType.DATA_PAGE)
                .map(pages -> pages.encoding)
                .toList();
    }

    private static List<List<Object>> rows(List<Type> types, int count, Random random) {
        List<RandomValues> columns =
                types.stream().map(_ -> new RandomValues(random)).toList();
        return Stream.generate(() -> IntStream.range(0, types.size())
                        .mapToObj(index -> columns.get(index).next(types.get(index)))
                        .toList())
                .limit(count)
                .toList();
    }

    private static Type nested(Random random, int depth) {
        Supplier<Type> part =
                () -> depth > 1 && random.nextBoolean() ? nested(random, depth - 1) : pick(LEAVES, random);
        return switch (random.nextInt(6)) {
            case 0 -> new ListType(part.get(), 2);
            case 1, 2 -> new ListType(part.get());
            case 3 -> new MapType(pick(List.of(VARCHAR, INTEGER, BLOB), random), part.get());
            default ->
                new StructType(fields(
                        Stream.generate(part).limit(1 + random.nextInt(3)).toList()));
        };
    }

    private static List<Field> fields(List<Type> types) {
        return IntStream.range(0, types.size())
                .mapToObj(index -> new Field("c" + index, types.get(index)))
                .toList();
    }

    private static Type pick(List<Type> types, Random random) {
        return types.get(random.nextInt(types.size()));
    }
}
