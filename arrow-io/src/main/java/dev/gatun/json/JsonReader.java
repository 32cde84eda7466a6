package dev.gatun.json;

import dev.gatun.csv.value.DatePattern;
import dev.gatun.file.FileTable;
import dev.gatun.file.Options;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ReadFormat;
import dev.gatun.file.TextCodec;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads files whose rows are JSON values: one to a line, spread over lines, or the elements of one array. */
public final class JsonReader implements ReadFormat {
    static final String SIZE_OPTION = "maximum_object_size";

    private static final long USUAL_SAMPLE_ROWS = 20_480;
    private static final long USUAL_ROW_BYTES = 64 << 20;

    private final Optional<TextCodec> codec;
    private final Optional<Boolean> isArray;
    private final Optional<List<Field>> columns;
    private final long sampleRows;
    private final int mostRowBytes;
    private final Typing typing;

    public JsonReader(Options options) {
        codec = TextCodec.of(options);
        Optional<Boolean> byFormat = options.choice(
                        List.of("auto", "array", "newline_delimited", "nd", "unstructured"), "format")
                .filter(format -> !format.equals("auto"))
                .map("array"::equals);
        isArray = options.flag("array").or(() -> byFormat);
        // Detection is what the other options override, so this asks for nothing.
        Optional<Boolean> _ = options.flag("auto_detect");
        columns = options.typesByName("columns")
                .map(types -> types.entrySet().stream()
                        .map(column -> new Field(column.getKey(), column.getValue()))
                        .toList());
        long rows = options.integer(-1, Long.MAX_VALUE, "sample_size").orElse(USUAL_SAMPLE_ROWS);
        if (rows == 0) {
            throw options.invalid("a number of rows, or -1 for all", "sample_size");
        }
        sampleRows = rows < 0 ? Long.MAX_VALUE : rows;
        mostRowBytes =
                options.integer(1, 1 << 30, SIZE_OPTION).orElse(USUAL_ROW_BYTES).intValue();
        typing = new Typing(columns.isEmpty(), Zone.of(options.zone()), DatePattern.of(options));
    }

    @Override
    public FileTable open(RangeReader reader, MemoryPool pool) throws IOException {
        TextCodec found = codec.isPresent() ? codec.get() : TextCodec.of(reader);
        JsonFile.Framing framing = new JsonFile.Framing(
                found, isArray.isPresent() ? isArray.get() : Sample.isOneArray(reader, found), mostRowBytes);
        JsonFile file = new JsonFile(reader, framing);
        if (columns.isPresent()) {
            long rows = Sample.estimateRows(file);
            return new JsonTable(new Schema(columns.get()), rows, framing, true, typing, List.of());
        }
        try (Scratch scratch = new Scratch(pool)) {
            Shape shape = Shape.ofRows(new Dates(typing.datePatterns(), scratch));
            long rows = Sample.take(file, sampleRows, shape::addRow);
            return new JsonTable(shape.schema(), rows, framing, shape.isObjects(), typing, shape.notices());
        }
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public Type typeWithoutValues() {
        return columns.isPresent() ? PrimitiveType.NULL : PrimitiveType.VARCHAR;
    }

    @Override
    public Optional<Type> unite(Type first, Type second) {
        return Optional.of(JsonTypes.unite(first, second));
    }
}
