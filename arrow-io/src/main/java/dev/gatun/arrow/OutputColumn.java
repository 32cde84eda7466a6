package dev.gatun.arrow;

import dev.gatun.column.Layout;
import dev.gatun.memory.Buffer;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One column of a result, in Arrow's layout. Its buffers end with its rows, and null rows hold zeros.
 *
 * @param validity absent when no row is null, and for the NULL type
 * @param buffers int offsets for lists and maps, those and then bytes for strings, none for the NULL type, structs and
 *     fixed-size lists, and otherwise the values
 */
record OutputColumn(
        Type type,
        Layout layout,
        int rows,
        int nulls,
        @Nullable Buffer validity,
        List<Buffer> buffers,
        List<OutputColumn> children) {
    /** Whether Arrow expects an empty buffer in place of its validity. */
    boolean omitsValidity() {
        return validity == null && type != PrimitiveType.NULL;
    }

    /** Its own, and not its children's. */
    void forEachBuffer(Consumer<Buffer> action) {
        if (validity != null) {
            action.accept(validity);
        }
        buffers.forEach(action);
    }

    /** The columns and all that they hold, each before its children. */
    static List<OutputColumn> withDescendants(List<OutputColumn> columns) {
        List<OutputColumn> all = new ArrayList<>();
        for (OutputColumn column : columns) {
            all.add(column);
            all.addAll(withDescendants(column.children));
        }
        return all;
    }
}
