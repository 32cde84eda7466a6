package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.column.Column;
import dev.gatun.column.ListColumn;
import dev.gatun.column.StructColumn;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.StructType;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes lists from arrays, and maps from objects. */
final class CollectionBuilder extends Builder {
    private final CollectionType type;
    private final @Nullable Builder keys;
    private final Builder values;

    /** By row, and 0 for a null. */
    private int[] ends = new int[0];

    private int elements;

    CollectionBuilder(String path, CollectionType type, Typing typing, Scratch scratch) {
        super(path, type, typing, scratch);
        this.type = type;
        this.keys = type instanceof MapType map ? new LeafBuilder(path, map.key(), typing, scratch) : null;
        this.values = Builder.of(path + "[]", type.parts().getLast(), typing, scratch);
    }

    @Override
    boolean read(JsonParser parser, int row) throws IOException {
        if (!parser.hasToken(keys == null ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
            return false;
        }
        if (keys == null) {
            readList(parser);
        } else {
            readMap(parser, keys);
        }
        if (row >= ends.length) {
            ends = Arrays.copyOf(ends, 2 * row + 16);
        }
        ends[row] = elements;
        return true;
    }

    @Override
    Column finish(int size, @Nullable Buffer validity) {
        Buffer offsets = scratch.allocate(4L * size + 4);
        int offset = 0;
        for (int row = 0; row <= size; row++) {
            Raw.putInt(offsets.address() + 4L * row, offset);
            offset = row < ends.length ? Math.max(offset, ends[row]) : offset;
        }
        Column child = values.finish(elements);
        if (keys != null) {
            List<Column> entry = List.of(keys.finish(elements), child);
            child = new StructColumn((StructType) type.element(), elements, null, entry::get);
        }
        return new ListColumn(type, size, offsets, validity, child);
    }

    private void readList(JsonParser parser) throws IOException {
        int start = elements;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            values.add(parser, elements++);
        }
        if (type instanceof ListType list && list.isFixed() && list.fixedSize() != elements - start) {
            throw new GatunException(
                    ErrorCode.CONVERSION,
                    "\"%s\" is a list of %d, which cannot be read as %s".formatted(path, elements - start, type));
        }
    }

    private void readMap(JsonParser parser, Builder keyBuilder) throws IOException {
        Set<String> seen = new HashSet<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (!seen.add(key)) {
                throw Typing.repeatedKey(key);
            }
            keyBuilder.add(parser, elements);
            parser.nextToken();
            values.add(parser, elements++);
        }
    }
}
