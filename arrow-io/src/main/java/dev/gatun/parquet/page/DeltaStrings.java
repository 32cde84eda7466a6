package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;
import dev.gatun.type.PrimitiveType;

/** Byte arrays whose lengths come first, as deltas. */
final class DeltaStrings {
    private DeltaStrings() {}

    /** DELTA_LENGTH_BYTE_ARRAY. */
    static PageValues whole(LeafType type, PageInput input) {
        Deltas lengths = Deltas.takeFrom(input);
        return (wanted, scratch) -> {
            int count = wanted.size();
            Buffer bytes = input.rest();
            FlatColumn views =
                    FlatColumn.allocate(PrimitiveType.BLOB, count, scratch).withStrings(bytes);
            viewAll(lengths.read(count, Integer.BYTES, scratch).address(), count, input, views.address());
            return Conversions.ofViews(type, views, wanted, bytes.address(), bytes.size() - input.left(), scratch);
        };
    }

    /** DELTA_BYTE_ARRAY: each value starts with some bytes of the one before it. */
    static PageValues prefixed(LeafType type, PageInput input, Scratch lasting) {
        Deltas prefixes = Deltas.takeFrom(input);
        Deltas suffixes = Deltas.takeFrom(input);
        // No value is longer than all the suffixes together.
        return new Prefixed(
                type, prefixes, suffixes, input, lasting.allocate(input.left()).address());
    }

    private static void viewAll(long lengths, int count, PageInput input, long views) {
        for (int i = 0; i < count; i++) {
            int length = Raw.getInt(lengths + 4L * i);
            Views.writePadded(views + 16L * i, input.take(length), length);
        }
    }

    /** Builds each value over the one before it, and copies out those that are wanted. */
    private static final class Prefixed implements PageValues {
        private final LeafType type;
        private final Deltas prefixes;
        private final Deltas suffixes;
        private final PageInput input;
        private final long value;
        private int length;
        private boolean isAscii = true;

        Prefixed(LeafType type, Deltas prefixes, Deltas suffixes, PageInput input, long value) {
            this.type = type;
            this.prefixes = prefixes;
            this.suffixes = suffixes;
            this.input = input;
            this.value = value;
        }

        @Override
        public Column read(Selection wanted, Scratch scratch) {
            int count = wanted.size();
            long shared = prefixes.read(count, Integer.BYTES, scratch).address();
            long own = suffixes.read(count, Integer.BYTES, scratch).address();
            long selected = wanted.bitmap().address();
            Heap copies = scratch.hold(new Heap(scratch.pool()));
            FlatColumn views =
                    FlatColumn.allocate(PrimitiveType.BLOB, count, scratch).withStrings(copies);
            long start = input.take(0);
            for (int i = 0; i < count; i++) {
                next(Raw.getInt(shared + 4L * i), Raw.getInt(own + 4L * i));
                if (Bits.get(selected, i)) {
                    Views.writePadded(views.address(i), value, length);
                    Views.own(views.address(i), copies);
                }
            }
            // A prefix may come from any earlier suffix.
            isAscii = isAscii && Kernels.isAscii(start, input.take(0) - start);
            return Conversions.ofViews(type, views, wanted, isAscii, scratch);
        }

        private void next(int prefix, int suffix) {
            if (prefix < 0 || prefix > length) {
                throw Corrupt.data("a value claims " + prefix + " bytes of the " + length + " before it");
            }
            Raw.copy(input.take(suffix), value + prefix, suffix);
            length = prefix + suffix;
        }
    }
}
