package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;
import dev.gatun.type.PrimitiveType;
import java.util.stream.Stream;

/**
 * The entries of a dictionary page. Strings stay codes, so that a condition runs once per entry. Numbers are looked up,
 * at the least width that holds them all: testing and adding them is then quicker than anything done through a code.
 */
public final class PageDictionary {
    private final FlatColumn entries;

    /** @param lasting holds {@code page}, and lives as long as this dictionary is used */
    public PageDictionary(LeafType type, Buffer page, int count, Scratch lasting) {
        if (count < 0 || count > PlainValues.capacity(type, page.size())) {
            throw Corrupt.data("a dictionary of " + page.size() + " bytes claims " + count + " entries");
        }
        Selection all = Selection.all(count, lasting);
        FlatColumn stored = (FlatColumn) PlainValues.of(type, page).read(all, lasting);
        Layout layout = stored.layout();
        this.entries = count > 0 && (layout == Layout.I32 || layout == Layout.I64)
                ? Widths.convert(stored, narrowest(stored), all, lasting)
                : stored;
    }

    PageValues decoder(PageInput input) {
        int width = input.unsignedByte();
        return new Decoder(new Runs(input.rest(), width), width);
    }

    private static Layout narrowest(FlatColumn integers) {
        int width = integers.layout().width();
        long least = Kernels.min(width, integers.address(), integers.size());
        long greatest = Kernels.max(width, integers.address(), integers.size());
        return Stream.of(Layout.I8, Layout.I16, Layout.I32)
                .filter(layout -> layout.min() <= least && greatest <= layout.max())
                .findFirst()
                .orElse(Layout.I64);
    }

    private final class Decoder implements PageValues {
        private final Runs runs;
        private final int width;

        Decoder(Runs runs, int width) {
            this.runs = runs;
            this.width = width;
        }

        @Override
        public Column read(Selection wanted, Scratch scratch) {
            int count = wanted.size();
            FlatColumn codes = FlatColumn.allocate(PrimitiveType.INTEGER, count, scratch);
            runs.read(count, codes.address());
            check(codes);
            if (entries.layout() == Layout.VIEW) {
                return new DictionaryColumn(codes, entries);
            }
            if (wanted.count() > count / 3) {
                return Flatten.take(entries, codes.address(), count, scratch);
            }
            long chosen = Flatten.compact(codes, wanted, scratch).address();
            return Spread.over(wanted, Flatten.take(entries, chosen, wanted.count(), scratch), scratch);
        }

        @Override
        public void skip(int count, Scratch scratch) {
            runs.skip(count);
        }

        private void check(FlatColumn codes) {
            if (1L << width > entries.size()
                    && (Kernels.max(4, codes.address(), codes.size()) >= entries.size()
                            || (width == Integer.SIZE && Kernels.min(4, codes.address(), codes.size()) < 0))) {
                throw Corrupt.data("a page refers past the " + entries.size() + " entries of its dictionary");
            }
        }
    }
}
