package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Ranges;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.SchemaNode;
import dev.gatun.parquet.page.DataPage;
import dev.gatun.type.MapType;
import dev.gatun.type.StructType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds one nested column of one batch from the levels of its leaves (Melnik et al., Dremel, VLDB 2010). Any leaf
 * shows the shape of all that it lies in, so that is taken from the smallest, and a struct's fields wait until wanted.
 */
final class Assembly {
    /**
     * The rows of the batch, or the elements of the lists at some depth. An entry starts one of them if its repetition
     * level is at most {@code repetition}, and its definition level at least {@code definition}.
     */
    private record Slots(int repetition, int definition, int count) {}

    private final Map<Integer, LeafCursor> cursors;
    private final long first;
    private final Selection rows;
    private final Scratch scratch;
    private final Map<Integer, DataPage.Entries> read = new HashMap<>();

    Assembly(Map<Integer, LeafCursor> cursors, long first, Selection rows, Scratch scratch) {
        this.cursors = cursors;
        this.first = first;
        this.rows = rows;
        this.scratch = scratch;
    }

    Column column(SchemaNode node) {
        return build(node, new Slots(0, 0, rows.size()));
    }

    private Column build(SchemaNode node, Slots slots) {
        return switch (node) {
            case SchemaNode.Leaf leaf -> atSlots(entries(leaf).values(), starts(leaf, slots));
            case SchemaNode.Struct(StructType type, int definition, List<SchemaNode> fields) ->
                new StructColumn(
                        type, slots.count, validity(node, definition, slots), field -> build(fields.get(field), slots));
            case SchemaNode.Repeated repeated -> list(repeated, slots);
            case SchemaNode.Opaque opaque -> throw new IllegalArgumentException(opaque.type() + " cannot be read");
        };
    }

    private ListColumn list(SchemaNode.Repeated list, Slots slots) {
        SchemaNode.Leaf guide = guide(list);
        Selection starts = starts(guide, slots);
        Selection elements = entriesAt(guide, slots.repetition + 1, list.definition() + 1);
        Buffer offsets = scratch.allocate(4L * slots.count + 4);
        countBefore(starts, elements, offsets.address());
        Column child = build(list.element(), new Slots(slots.repetition + 1, list.definition() + 1, elements.count()));
        if (list.element() instanceof SchemaNode.Struct entry && list.type() instanceof MapType) {
            checkKeys(entry, slots.repetition + 1, elements.count());
        }
        return new ListColumn(list.type(), slots.count, offsets, validity(list, list.definition(), slots), child);
    }

    /** For each of {@code starts}, and for the end, writes how many {@code elements} come before it. */
    private static void countBefore(Selection starts, Selection elements, long offsets) {
        long next = offsets;
        int before = 0;
        for (int word = 0; word < starts.size(); word += Long.SIZE) {
            long members = elements.word(word);
            for (long rest = starts.word(word); rest != 0; rest &= rest - 1, next += Integer.BYTES) {
                Raw.putInt(next, before + Long.bitCount(members & (Long.lowestOneBit(rest) - 1)));
            }
            before += Long.bitCount(members);
        }
        Raw.putInt(next, before);
    }

    /** Some writers declare keys optional. */
    private void checkKeys(SchemaNode.Struct entry, int repetition, int count) {
        SchemaNode key = entry.fields().getFirst();
        Buffer present = validity(key, key.definition(), new Slots(repetition, entry.definition(), count));
        if (present != null) {
            throw cursor(guide(key)).chunk().failure(Corrupt.data("a map has a null key"));
        }
    }

    private @Nullable Buffer validity(SchemaNode node, int definition, Slots slots) {
        if (definition == slots.definition) {
            return null;
        }
        SchemaNode.Leaf guide = guide(node);
        Selection starts = starts(guide, slots);
        FlatColumn levels = entries(guide).definitions();
        if (levels == null) {
            // No row is selected.
            return Bits.filled(slots.count, false, scratch);
        }
        Buffer defined = Ranges.test(levels, definition, Integer.MAX_VALUE, scratch);
        Buffer validity = starts.isAll() ? defined : Bits.take(defined, starts.rows(), slots.count, scratch);
        return validity == null || Bits.count(validity.address(), slots.count) == slots.count ? null : validity;
    }

    private Column atSlots(Column values, Selection starts) {
        return starts.isAll() ? values : Flatten.takeAny(values, starts.rows(), starts.count(), scratch);
    }

    /** The entries of {@code leaf} that start the slots, which another leaf may have counted. */
    private Selection starts(SchemaNode.Leaf leaf, Slots slots) {
        Selection starts = entriesAt(leaf, slots.repetition, slots.definition);
        if (starts.count() != slots.count) {
            throw cursor(leaf)
                    .chunk()
                    .failure(Corrupt.data("its lists are not as long as those of the fields beside it"));
        }
        return starts;
    }

    private Selection entriesAt(SchemaNode.Leaf leaf, int repetition, int definition) {
        DataPage.Entries entries = entries(leaf);
        Selection chosen = Selection.all(entries.values().size(), scratch);
        if (repetition < leaf.repetition()) {
            chosen = chosen.and(Ranges.test(requireNonNull(entries.repetitions()), 0, repetition, scratch), scratch);
        }
        return definition == 0
                ? chosen
                : chosen.and(
                        Ranges.test(requireNonNull(entries.definitions()), definition, Integer.MAX_VALUE, scratch),
                        scratch);
    }

    /** A leaf that has been read, or else the cheapest to read. */
    private SchemaNode.Leaf guide(SchemaNode node) {
        return node.leaves()
                .min(Comparator.comparingLong(leaf -> read.containsKey(leaf.index())
                        ? -1
                        : cursor(leaf).chunk().size()))
                .orElseThrow();
    }

    private DataPage.Entries entries(SchemaNode.Leaf leaf) {
        return read.computeIfAbsent(leaf.index(), _ -> cursor(leaf).read(first, rows, scratch));
    }

    private LeafCursor cursor(SchemaNode.Leaf leaf) {
        return requireNonNull(cursors.get(leaf.index()));
    }
}
