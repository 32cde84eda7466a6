package dev.gatun.function.nested;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.ListColumn;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.List;

/** Puts columns one after another, so that one gather can pick from them all. */
public final class EndToEnd {
    private EndToEnd() {}

    /** All the rows of columns in lane form, defined or not. The bytes of strings stay where they are. */
    public static FlatColumn of(Type type, List<FlatColumn> parts, Scratch scratch) {
        int size = ListColumn.offset(parts.stream().mapToLong(FlatColumn::size).sum());
        FlatColumn all = FlatColumn.allocate(type, size, scratch);
        Buffer validity = null;
        int at = 0;
        for (FlatColumn part : parts) {
            if (all.layout() == Layout.BIT) {
                Bits.copy(part.address(), 0, all.address(), at, part.size());
            } else {
                Raw.copy(part.address(), all.address(at), all.layout().bytes(part.size()));
            }
            if (part.validity() != null) {
                validity = validity != null ? validity : Bits.filled(size, true, scratch);
                Bits.copy(part.validity().address(), 0, validity.address(), at, part.size());
            }
            at += part.size();
        }
        return all.withValidity(validity)
                .withStrings(
                        Retained.all(parts.stream().map(FlatColumn::strings).toList()));
    }
}
