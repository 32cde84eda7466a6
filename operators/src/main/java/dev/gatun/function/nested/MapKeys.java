package dev.gatun.function.nested;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.SortKey;
import dev.gatun.key.SortKeyEncoder;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sees to it that no key of a map that a query builds is null, or there twice. */
final class MapKeys {
    private static final int MOST_COMPARED_IN_PAIRS = 16;
    private static final SortKeyEncoder AS_BYTES = new SortKeyEncoder(List.of(new SortKey(0, false, false)));

    private MapKeys() {}

    /** @param orNull whether a map that breaks a rule becomes null, and is no error */
    static ListColumn checked(ListColumn maps, Selection rows, boolean orNull, Scratch scratch) {
        Selection defined = rows.and(maps.validity(), scratch);
        Selection entries = maps.elements(defined, scratch);
        Column keys = Nested.openStruct(maps.child(), entries, scratch).child(0);
        Batch batch = Batch.of(List.of(keys), entries, scratch);
        FlatColumn bytes = AS_BYTES.encode(batch, scratch);
        Buffer sound = Bits.filled(maps.size(), true, scratch);
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(defined.rows(), i);
            String fault = fault(batch.flat(0), bytes, maps.start(row), maps.end(row));
            if (fault != null && !orNull) {
                throw new GatunException(ErrorCode.INVALID_ARGUMENT, fault);
            }
            Bits.set(sound.address(), row, fault == null);
        }
        return orNull ? maps.withValidity(Bits.bothValid(maps.validity(), sound, maps.size(), scratch)) : maps;
    }

    private static @Nullable String fault(FlatColumn keys, FlatColumn bytes, int start, int end) {
        Set<ByteBuffer> seen = end - start > MOST_COMPARED_IN_PAIRS ? new HashSet<>() : null;
        for (int entry = start; entry < end; entry++) {
            if (keys.isNull(entry)) {
                return "a map's key cannot be NULL";
            }
            boolean repeats = seen != null && !seen.add(ByteBuffer.wrap(Views.toArray(bytes.address(entry))));
            for (int earlier = start; seen == null && earlier < entry; earlier++) {
                repeats |= Views.equal(bytes.address(earlier), bytes.address(entry));
            }
            if (repeats) {
                return "a map cannot have the same key twice";
            }
        }
        return null;
    }
}
