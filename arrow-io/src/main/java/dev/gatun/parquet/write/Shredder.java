package dev.gatun.parquet.write;

import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.error.ErrorCode;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import java.util.Iterator;
import java.util.List;

/** Takes one batch's columns apart, and gives each leaf's levels and values to the next of the chunks. */
final class Shredder {
    private final Iterator<ChunkEncoder> chunks;
    private final Scratch scratch;

    Shredder(List<ChunkEncoder> chunks, Scratch scratch) {
        this.chunks = chunks.iterator();
        this.scratch = scratch;
    }

    void shred(Column column, Selection rows) {
        shred(column, rows, Levels.ofRows(rows.count()), true);
    }

    private void shred(Column column, Selection rows, Levels above, boolean optional) {
        Column open = open(column, rows);
        Buffer validity = switch (open) {
            case FlatColumn flat -> flat.validity();
            case DictionaryColumn encoded -> encoded.codes().validity();
            case ListColumn list -> list.validity();
            case StructColumn struct -> struct.validity();
            case ConstantColumn _ -> null;
        };
        Selection present = rows.and(validity, scratch);
        boolean hasNulls = present.count() < rows.count();
        if (hasNulls && !optional) {
            throw chunks.next().leaf().error(ErrorCode.INVALID_DATA, "a map's key is NULL");
        }
        Levels levels = optional ? above.optional(rows, hasNulls ? validity : null, scratch) : above;
        switch (open) {
            case ListColumn list -> shredElements(list, present, levels);
            case StructColumn struct -> {
                for (int field = 0; field < struct.type().fields().size(); field++) {
                    shred(struct.child(field), present, levels, true);
                }
            }
            case DictionaryColumn(FlatColumn codes, FlatColumn entries) ->
                chunks.next().add(levels, new DictionaryColumn(compact(codes, present), entries), scratch);
            case FlatColumn flat -> chunks.next().add(levels, compact(flat, present), scratch);
            case ConstantColumn constant ->
                chunks.next().add(levels, new ConstantColumn(constant.value(), present.count()), scratch);
        }
    }

    private void shredElements(ListColumn list, Selection rows, Levels above) {
        Selection elements = list.elements(rows, scratch);
        Levels levels = above.repeated(list, rows, elements.count(), scratch);
        if (list.type() instanceof MapType) {
            StructColumn entries = Nested.openStruct(list.child(), elements, scratch);
            shred(entries.child(0), elements, levels, false);
            shred(entries.child(1), elements, levels, true);
        } else {
            shred(list.child(), elements, levels, true);
        }
    }

    /** The column in a form whose nulls, if it has any, are all in one bitmap. */
    private Column open(Column column, Selection rows) {
        if (column.type() instanceof NestedType) {
            return Nested.open(column, rows, scratch);
        }
        if (column.type() == PrimitiveType.NULL) {
            return Flatten.nulls(column.type(), column.size(), scratch);
        }
        boolean hidesNulls = (column instanceof ConstantColumn constant && constant.isNull())
                || (column instanceof DictionaryColumn encoded
                        && encoded.dictionary().validity() != null);
        return hidesNulls ? Flatten.toLane(column, rows, scratch) : column;
    }

    private FlatColumn compact(FlatColumn column, Selection present) {
        return Flatten.compact(column.withValidity(null), present, scratch);
    }
}
