package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Makes one column of one batch from JSON values. Rows come in order, and those that never come are null. */
abstract class Builder {
    final String path;
    final Typing typing;
    final Scratch scratch;
    private final Type type;
    private final BitSet present = new BitSet();

    Builder(String path, Type type, Typing typing, Scratch scratch) {
        this.path = path;
        this.type = type;
        this.typing = typing;
        this.scratch = scratch;
    }

    /** @param path names the column in errors */
    static Builder of(String path, Type type, Typing typing, Scratch scratch) {
        return switch (type) {
            case StructType struct -> new StructBuilder(path, struct, typing, scratch);
            case CollectionType collection -> new CollectionBuilder(path, collection, typing, scratch);
            default -> new LeafBuilder(path, type, typing, scratch);
        };
    }

    /** Takes the parser from a value's first token to its last. */
    final void add(JsonParser parser, int row) throws IOException {
        if (!parser.hasToken(JsonToken.VALUE_NULL)) {
            if (!read(parser, row)) {
                throw typing.misfit(parser, path, type);
            }
            present.set(row);
        }
    }

    final Column finish(int size) {
        if (present.cardinality() == size) {
            return finish(size, null);
        }
        Buffer validity = Bits.filled(size, false, scratch);
        Raw.putBytes(validity.address(), present.toByteArray());
        return finish(size, validity);
    }

    abstract Column finish(int size, @Nullable Buffer validity);

    /** Stores a value that is not null, unless the type cannot hold it. */
    abstract boolean read(JsonParser parser, int row) throws IOException;
}
