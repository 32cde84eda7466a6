package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatun.arrow.ipc.Compression;
import dev.gatun.column.Values;
import dev.gatun.scan.TableSource;
import dev.gatun.type.CollectionType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;

/** The Arrow project's integration files, against the JSON beside each. */
class IntegrationFilesTest extends ArrowTestBase {
    @Test
    void everyColumnHasTheValuesOfItsJsonOrIsRefusedByName() throws IOException {
        Path shared = Path.of(System.getProperty("gatun.shared", ""), "data", "arrow-integration");
        assumeTrue(Files.isDirectory(shared), "the Arrow integration files are not in " + shared);
        List<Path> descriptions;
        try (Stream<Path> all = Files.walk(shared)) {
            descriptions =
                    all.filter(path -> path.toString().endsWith(".json.gz")).toList();
        }
        assertThat(descriptions).hasSizeGreaterThan(30);
        for (Path description : descriptions) {
            try (InputStream in = new GZIPInputStream(Files.newInputStream(description))) {
                JsonNode json = new ObjectMapper().readTree(in);
                for (String extension : List.of(".arrow_file", ".stream")) {
                    check(Path.of(description.toString().replace(".json.gz", extension)), json);
                }
            }
        }
    }

    private void check(Path path, JsonNode json) throws IOException {
        TableSource table = files.open(path);
        JsonNode fields = json.at("/schema/fields");
        assertThat(table.schema().names())
                .isEqualTo(fields.valueStream()
                        .map(field -> field.get("name").asText())
                        .toList());
        List<Integer> readable = new ArrayList<>();
        for (int column = 0; column < fields.size(); column++) {
            JsonNode field = fields.get(column);
            assertThat(table.schema().field(column).type()).as(path.toString()).hasToString(sqlType(field));
            if (!sqlType(field).equals("UNION") && field.at("/type/precision").asInt() <= 38) {
                readable.add(column);
            }
        }
        assertThat(flatColumns(table)).as(path.toString()).isEqualTo(readable);
        List<List<Object>> expected = new ArrayList<>();
        List<List<Object>> oddRows = new ArrayList<>();
        for (JsonNode batch : json.get("batches")) {
            for (int row = 0; row < batch.get("count").asInt(); row++) {
                List<Object> values = new ArrayList<>();
                for (int column : readable) {
                    Type type = table.schema().field(column).type();
                    values.add(decoded(
                            json, fields.get(column), type, batch.get("columns").get(column), row));
                }
                expected.add(values);
                if (row % 2 == 1) {
                    oddRows.add(values);
                }
            }
        }
        for (int size : new int[] {3, 4096}) {
            batchRows = size;
            assertThat(trees(table)).as(path.toString()).isEqualTo(expected);
        }
        assertThat(trees(table, keep(row -> row % 2 == 1)))
                .as("odd rows of " + path)
                .isEqualTo(oddRows);
        if (readable.size() == fields.size()) {
            for (Compression compression : Compression.values()) {
                TableSource copy = files.open(file(written(table, true, compression)));
                assertThat(trees(copy)).as(compression + " copy of " + path).isEqualTo(expected);
            }
            // Arrow's struct vector keeps one child of each name.
            if (!path.toString().contains("duplicate_fieldnames")) {
                assertThat(treesOf(reader(table)))
                        .as("result vectors of " + path)
                        .isEqualTo(expected);
                assertThat(treesOf(arrowStreamReader(written(table, false, Compression.NONE))))
                        .as("Arrow's reading of our copy of " + path)
                        .isEqualTo(expected);
                // It has no vectors of narrow decimals, and no LZ4 without another library.
                if (path.toString().endsWith(".stream") && !path.toString().matches(".*(lz4|decimal32|decimal64).*")) {
                    assertThat(treesOf(arrowStreamReader(Files.readAllBytes(path))))
                            .as("Arrow's vectors of " + path)
                            .isEqualTo(expected);
                }
            }
        }
    }

    private List<List<Object>> treesOf(ArrowReader reader) throws IOException {
        try (reader;
                ArrowTable table = ArrowTable.drain(reader, pool)) {
            return trees(table);
        }
    }

    private static String sqlType(JsonNode field) {
        List<String> parts = field.get("children")
                .valueStream()
                .map(IntegrationFilesTest::sqlType)
                .toList();
        return switch (field.at("/type/name").asText()) {
            case "list", "largelist", "listview", "largelistview" -> parts.getFirst() + "[]";
            case "fixedsizelist" -> parts.getFirst() + "[" + field.at("/type/listSize") + "]";
            case "map" ->
                "MAP(%s, %s)"
                        .formatted(
                                sqlType(field.at("/children/0/children/0")),
                                sqlType(field.at("/children/0/children/1")));
            case "struct" ->
                IntStream.range(0, parts.size())
                        .mapToObj(index -> field.at("/children/" + index + "/name")
                                        .asText()
                                        .replaceAll("^$", "\"\"") + " " + parts.get(index))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            case "runendencoded" -> parts.getLast();
            case "union" -> "UNION";
            default -> sqlName(field.get("type"));
        };
    }

    private static String sqlName(JsonNode type) {
        String unit = Map.of("SECOND", "_S", "MILLISECOND", "_MS", "NANOSECOND", "_NS")
                .getOrDefault(type.path("unit").asText(), "");
        String name = type.get("name").asText();
        return switch (name) {
            case "null", "date", "interval" -> name.toUpperCase(Locale.ROOT);
            case "bool" -> "BOOLEAN";
            case "int" ->
                (type.get("isSigned").asBoolean() ? "" : "U")
                        + Map.of(8, "TINYINT", 16, "SMALLINT", 32, "INTEGER", 64, "BIGINT")
                                .get(type.get("bitWidth").asInt());
            case "floatingpoint" -> type.get("precision").asText().equals("DOUBLE") ? "DOUBLE" : "FLOAT";
            case "decimal" -> "DECIMAL(" + type.get("precision") + "," + type.get("scale") + ")";
            case "time", "duration" -> name.toUpperCase(Locale.ROOT) + unit;
            case "timestamp" -> (type.has("timezone") ? "TIMESTAMPTZ" : "TIMESTAMP") + unit;
            default -> name.contains("utf8") ? "VARCHAR" : "BLOB";
        };
    }

    private static Object decoded(JsonNode json, JsonNode field, Type type, JsonNode column, int row) {
        if (!field.has("dictionary") || column.get("VALIDITY").get(row).asInt() == 0) {
            return tree(json, field, type, column, row);
        }
        JsonNode dictionary = json.get("dictionaries")
                .valueStream()
                .filter(candidate -> candidate.get("id").equals(field.at("/dictionary/id")))
                .findFirst()
                .orElseThrow();
        return tree(
                json,
                field,
                type,
                dictionary.at("/data/columns/0"),
                column.get("DATA").get(row).asInt());
    }

    private static Object tree(JsonNode json, JsonNode field, Type type, JsonNode column, int row) {
        if (field.at("/type/name").asText().equals("runendencoded")) {
            int run = (int) column.at("/children/0/DATA")
                    .valueStream()
                    .filter(end -> end.asLong() <= row)
                    .count();
            return decoded(json, field.at("/children/1"), type, column.at("/children/1"), run);
        }
        if (!(type instanceof NestedType nested)
                || column.get("VALIDITY").get(row).asInt() == 0) {
            return value(field.get("type"), type, column, row);
        }
        if (!(type instanceof CollectionType list)) {
            return IntStream.range(0, nested.parts().size())
                    .mapToObj(index -> decoded(
                            json,
                            field.at("/children/" + index),
                            nested.parts().get(index),
                            column.at("/children/" + index),
                            row))
                    .toList();
        }
        int size = field.at("/type/listSize").asInt();
        IntUnaryOperator offset =
                index -> column.has("OFFSET") ? column.get("OFFSET").get(index).asInt() : index * size;
        int start = offset.applyAsInt(row);
        int end = column.has("SIZE") ? start + column.get("SIZE").get(row).asInt() : offset.applyAsInt(row + 1);
        return IntStream.range(start, end)
                .mapToObj(element ->
                        decoded(json, field.at("/children/0"), list.element(), column.at("/children/0"), element))
                .toList();
    }

    private static Value value(JsonNode arrowType, Type type, JsonNode column, int row) {
        if (type == PrimitiveType.NULL || column.get("VALIDITY").get(row).asInt() == 0) {
            return new Value.Null(type);
        }
        if (column.has("VIEWS")) {
            JsonNode view = column.get("VIEWS").get(row);
            if (view.has("INLINED")) {
                return string(type, view.get("INLINED").asText());
            }
            String buffer = column.get("VARIADIC_DATA_BUFFERS")
                    .get(view.get("BUFFER_INDEX").asInt())
                    .asText();
            int start = 2 * view.get("OFFSET").asInt();
            return new Value.Bytes(
                    type,
                    HexFormat.of()
                            .parseHex(
                                    buffer, start, start + 2 * view.get("SIZE").asInt()));
        }
        JsonNode data = column.get("DATA").get(row);
        String unit = arrowType.path("unit").asText();
        if (type == PrimitiveType.INTERVAL) {
            long months = data.isNumber() ? data.asLong() : data.path("months").asLong();
            long nanos = data.path("nanoseconds").asLong()
                    + 1_000_000 * data.path("milliseconds").asLong();
            return new Value.Integral(
                    type, Values.toBigInteger(nanos, (data.path("days").asLong() << 32) | (months & 0xFFFF_FFFFL)));
        }
        if (type == PrimitiveType.DATE && unit.equals("MILLISECOND")) {
            return Value.of(type, Math.floorDiv(data.asLong(), 86_400_000L));
        }
        return switch (type.lane()) {
            case BIT -> data.asBoolean() ? Value.TRUE : Value.FALSE;
            case INT, LONG, INT128 -> new Value.Integral(type, new BigInteger(data.asText()));
            case FLOAT -> new Value.Floating(type, (float) data.asDouble());
            case DOUBLE -> new Value.Floating(type, data.asDouble());
            case VIEW -> string(type, data.asText());
        };
    }

    private static Value string(Type type, String data) {
        return type == PrimitiveType.VARCHAR
                ? Value.of(data)
                : new Value.Bytes(type, HexFormat.of().parseHex(data));
    }
}
