package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.column.Column;
import dev.gatun.column.StructColumn;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Field;
import dev.gatun.type.StructType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class StructBuilder extends Builder {
    private final StructType type;
    private final List<Builder> fields;
    private final Members members;

    StructBuilder(String path, StructType type, Typing typing, Scratch scratch) {
        super(path, type, typing, scratch);
        this.type = type;
        this.fields = type.fields().stream()
                .map(field -> Builder.of(path + "." + field.name(), field.type(), typing, scratch))
                .toList();
        List<String> names = type.fields().stream().map(Field::name).toList();
        this.members = new Members(path + ".", names, fields.toArray(new Builder[0]), typing);
    }

    @Override
    boolean read(JsonParser parser, int row) throws IOException {
        if (!parser.hasToken(JsonToken.START_OBJECT)) {
            return false;
        }
        members.read(parser, row);
        return true;
    }

    @Override
    Column finish(int size, @Nullable Buffer validity) {
        List<Column> columns = fields.stream().map(field -> field.finish(size)).toList();
        return new StructColumn(type, size, validity, columns::get);
    }
}
