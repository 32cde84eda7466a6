package dev.gatun.function.nested;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** Sees to it that no key of a map that a query builds is null, or there twice. */
final class MapKeys {
    private MapKeys() {}

    /** @param orNull whether a map that breaks a rule becomes null, and is no error */
    static ListColumn checked(ListColumn maps, Selection rows, boolean orNull, Scratch scratch) {
        Selection defined = rows.and(maps.validity(), scratch);
        Selection entries = maps.elements(defined, scratch);
        Column stored = Nested.openStruct(maps.child(), entries, scratch).child(0);
        FlatColumn keys = Normal.ofWide(Flatten.toLane(stored, entries, scratch), entries, scratch);
        ElementSet seen = new ElementSet(keys, scratch);
        Buffer sound = Bits.filled(maps.size(), true, scratch);
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(defined.rows(), i);
            String fault = fault(keys, seen, maps.start(row), maps.end(row));
            if (fault != null && !orNull) {
                throw new GatunException(ErrorCode.INVALID_ARGUMENT, fault);
            }
            Bits.set(sound.address(), row, fault == null);
        }
        return orNull ? maps.withValidity(Bits.bothValid(maps.validity(), sound, maps.size(), scratch)) : maps;
    }

    private static @Nullable String fault(FlatColumn keys, ElementSet seen, int start, int end) {
        seen.clear(end - start);
        for (int entry = start; entry < end; entry++) {
            if (keys.isNull(entry)) {
                return "a map's key cannot be NULL";
            }
            if (seen.add(entry) != entry) {
                return "a map cannot have the same key twice";
            }
        }
        return null;
    }
}
