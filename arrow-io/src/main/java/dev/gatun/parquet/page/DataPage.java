package dev.gatun.parquet.page;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Ranges;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;
import dev.gatun.parquet.SchemaNode;
import dev.gatun.type.PrimitiveType;
import java.util.function.Supplier;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * A decompressed page of either version, read from its start to its end. It is a sequence of <em>entries</em>: each has
 * its levels, and a value if its definition level is the leaf's.
 */
public final class DataPage {
    /**
     * Consecutive entries. Levels are ints, and absent where they are all 0 or were not asked for.
     *
     * @param values one for each entry, null where the entry has none
     */
    public record Entries(
            Column values,
            @Nullable FlatColumn definitions,
            @Nullable FlatColumn repetitions) {}

    private final SchemaNode.Leaf leaf;
    private final Buffer bytes;
    private final Runs definitions;
    private final Runs repetitions;
    /** The same levels, read ahead to find where rows end. */
    private final Runs rowStarts;

    private final Supplier<PageValues> opener;
    private @Nullable PageValues values;
    private int left;

    /** @param lasting holds {@code bytes}, and lives as long as this page is used */
    public DataPage(
            SchemaNode.Leaf leaf,
            PageHeader header,
            Buffer bytes,
            Supplier<PageDictionary> dictionary,
            Scratch lasting) {
        PageInput input = new PageInput(bytes);
        this.leaf = leaf;
        this.bytes = bytes;
        this.left = entries(header);
        Buffer repeated;
        Buffer defined;
        Encoding encoding;
        if (header.type == PageType.DATA_PAGE) {
            DataPageHeader first = requireNonNull(header.data_page_header);
            repeated = levels(input, first.repetition_level_encoding, leaf.repetition(), left, lasting);
            defined = levels(input, first.definition_level_encoding, leaf.definition(), left, lasting);
            encoding = requireNonNull(first.encoding);
        } else {
            DataPageHeaderV2 second = requireNonNull(header.data_page_header_v2);
            repeated = input.slice(second.repetition_levels_byte_length);
            defined = input.slice(second.definition_levels_byte_length);
            encoding = requireNonNull(second.encoding);
        }
        this.definitions = new Runs(defined, width(leaf.definition()));
        this.repetitions = new Runs(repeated, width(leaf.repetition()));
        this.rowStarts = new Runs(repeated, width(leaf.repetition()));
        // A page of nulls may have no header for its values.
        this.opener = () -> PageValues.of(encoding, leaf.values(), input.rest(), dictionary, lasting);
    }

    /** How many entries a data page has; 0 for any other page. */
    public static int entries(PageHeader header) {
        int count = switch (header.type) {
            case DATA_PAGE -> header.isSetData_page_header() ? header.data_page_header.num_values : -1;
            case DATA_PAGE_V2 -> header.isSetData_page_header_v2() ? header.data_page_header_v2.num_values : -1;
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
        };
        if (count < 0) {
            throw Corrupt.data("a page header is corrupt: it gives no count of values");
        }
        return count;
    }

    /** The entries not yet read or skipped. */
    public int left() {
        return left;
    }

    /** Of a leaf in a list: how many entries come before the row after the next {@code rows}. They must be taken. */
    public int entriesOfRows(long rows) {
        return rowStarts.skipZeros(rows, left);
    }

    /** How many rows begin in the entries last counted by {@link #entriesOfRows}. */
    public int rowsCounted() {
        return rowStarts.zerosPassed();
    }

    public void skip(int count, Scratch scratch) {
        left -= count;
        if (left == 0 || count == 0) {
            return;
        }
        if (leaf.repetition() > 0) {
            repetitions.skip(count);
        }
        int present = leaf.definition() == 0 ? count : definitions.skipCounting(count, leaf.definition());
        if (hasValues(present)) {
            values().skip(present, scratch);
        }
    }

    /** The next {@code wanted.size()} entries, at least one. Their values are defined for those selected. */
    public Entries read(Selection wanted, boolean withLevels, Scratch scratch) {
        int count = wanted.size();
        left -= count;
        bytes.retain();
        scratch.hold(bytes);
        if (!withLevels) {
            boolean full = leaf.definition() == 0 || definitions.skipIfAll(count, 1);
            return new Entries(values(full ? null : definitions.readBits(count, scratch), wanted, scratch), null, null);
        }
        FlatColumn defined = levels(definitions, leaf.definition(), count, scratch);
        FlatColumn repeated = levels(repetitions, leaf.repetition(), count, scratch);
        Buffer validity = defined == null ? null : Ranges.test(defined, leaf.definition(), leaf.definition(), scratch);
        return new Entries(values(validity, wanted, scratch), defined, repeated);
    }

    private Column values(@Nullable Buffer validity, Selection wanted, Scratch scratch) {
        Selection present = Selection.all(wanted.size(), scratch).and(validity, scratch);
        if (!hasValues(present.count())) {
            return new ConstantColumn(Flatten.nulls(leaf.type(), 1, scratch), wanted.size());
        }
        return present.isAll()
                ? values().read(wanted, scratch)
                : Spread.withNulls(present, values().read(Spread.among(present, wanted, scratch), scratch), scratch);
    }

    private boolean hasValues(int present) {
        return present > 0 && leaf.values().form() != LeafType.Form.NONE;
    }

    private PageValues values() {
        if (values == null) {
            values = opener.get();
        }
        return values;
    }

    private static @Nullable FlatColumn levels(Runs runs, int most, int count, Scratch scratch) {
        if (most == 0) {
            return null;
        }
        FlatColumn levels = FlatColumn.allocate(PrimitiveType.INTEGER, count, scratch);
        runs.read(count, levels.address());
        if (Kernels.max(Integer.BYTES, levels.address(), count) > most) {
            throw Corrupt.data("a page has a level above " + most + ", the most that the schema allows");
        }
        return levels;
    }

    private static Buffer levels(PageInput input, Encoding encoding, int most, int count, Scratch lasting) {
        if (most == 0) {
            return input.slice(0);
        }
        return switch (encoding) {
            case RLE -> input.counted();
            case BIT_PACKED -> Runs.fromBitPacked(input, width(most), count, lasting);
            default -> throw Corrupt.data("a page has the encoding " + encoding + ", which is not one for levels");
        };
    }

    private static int width(int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(most);
    }
}
