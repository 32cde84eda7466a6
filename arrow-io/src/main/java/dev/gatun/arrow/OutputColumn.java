package dev.gatun.arrow;

import dev.gatun.column.Layout;
import dev.gatun.memory.Buffer;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One column of a result, in Arrow's layout. Its buffers end with its rows, and null rows hold zeros.
 *
 * @param validity absent when no row is null, and for the NULL type
 * @param buffers none for the NULL type, int offsets and then bytes for strings, and otherwise the values
 */
record OutputColumn(
        Type type, Layout layout, int nulls, @Nullable Buffer validity, List<Buffer> buffers) {

    void forEachBuffer(Consumer<Buffer> action) {
        if (validity != null) {
            action.accept(validity);
        }
        buffers.forEach(action);
    }
}
