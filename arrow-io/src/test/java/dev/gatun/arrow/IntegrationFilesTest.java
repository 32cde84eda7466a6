package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatun.column.Values;
import dev.gatun.scan.TableSource;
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
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** The Arrow project's integration files, against the JSON beside each. */
class IntegrationFilesTest extends ArrowTestBase {
    private static final Set<String> NESTED = Set.of(
            "list",
            "largelist",
            "fixedsizelist",
            "listview",
            "largelistview",
            "struct",
            "map",
            "union",
            "runendencoded");

    @Test
    void everyFlatColumnHasTheValuesOfItsJson() throws IOException {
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

    private void check(Path path, JsonNode json) {
        TableSource table = files.open(path);
        JsonNode fields = json.at("/schema/fields");
        assertThat(table.schema().names())
                .isEqualTo(fields.valueStream()
                        .map(field -> field.get("name").asText())
                        .toList());
        List<Integer> flat = IntStream.range(0, fields.size())
                .filter(index ->
                        !NESTED.contains(fields.get(index).at("/type/name").asText())
                                && fields.get(index).at("/type/precision").asInt() <= 38)
                .boxed()
                .toList();
        assertThat(flatColumns(table)).as(path.toString()).isEqualTo(flat);
        List<List<Value>> expected = new ArrayList<>();
        for (JsonNode batch : json.get("batches")) {
            for (int row = 0; row < batch.get("count").asInt(); row++) {
                List<Value> values = new ArrayList<>();
                for (int column : flat) {
                    JsonNode field = fields.get(column);
                    Type type = table.schema().field(column).type();
                    assertThat(type).hasToString(sqlName(field.get("type")));
                    values.add(value(json, field, type, batch.get("columns").get(column), row));
                }
                expected.add(values);
            }
        }
        for (int size : new int[] {3, 4096}) {
            batchRows = size;
            assertThat(rows(table)).as(path.toString()).isEqualTo(expected);
        }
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

    private static Value value(JsonNode json, JsonNode field, Type type, JsonNode column, int row) {
        if (!field.has("dictionary") || column.get("VALIDITY").get(row).asInt() == 0) {
            return value(field.get("type"), type, column, row);
        }
        JsonNode dictionary = json.get("dictionaries")
                .valueStream()
                .filter(candidate -> candidate.get("id").equals(field.at("/dictionary/id")))
                .findFirst()
                .orElseThrow();
        return value(
                field.get("type"),
                type,
                dictionary.at("/data/columns/0"),
                column.get("DATA").get(row).asInt());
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
