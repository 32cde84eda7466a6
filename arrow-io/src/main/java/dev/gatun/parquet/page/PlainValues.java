package dev.gatun.parquet.page;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;
import dev.gatun.type.PrimitiveType;

/** The PLAIN encoding. Numbers and strings stay where they are in the page. */
final class PlainValues {
    private PlainValues() {}

    static PageValues of(LeafType type, Buffer bytes) {
        if (type.isVariable()) {
            return new Strings(type, bytes);
        }
        return type.width() == 0 ? new Booleans(type, bytes) : new Fixed(type, new PageInput(bytes));
    }

    /** How many values so many bytes can hold at most. */
    static long capacity(LeafType type, long bytes) {
        return type.width() > 0 ? bytes / type.width() : type.isVariable() ? bytes / Integer.BYTES : 8 * bytes;
    }

    private record Fixed(LeafType type, PageInput input) implements PageValues {
        @Override
        public Column read(Selection wanted, Scratch scratch) {
            return Conversions.ofFixed(type, input.slice((long) wanted.size() * type.width()), wanted, scratch);
        }

        @Override
        public void skip(int count, Scratch scratch) {
            input.take((long) count * type.width());
        }
    }

    private static final class Booleans implements PageValues {
        private final LeafType type;
        private final Buffer bytes;
        private long next;

        Booleans(LeafType type, Buffer bytes) {
            this.type = type;
            this.bytes = bytes;
        }

        @Override
        public Column read(Selection wanted, Scratch scratch) {
            int count = wanted.size();
            skip(count, scratch);
            Buffer bits = scratch.allocate(Bits.bytes(count));
            Bits.copy(bytes.address(), next - count, bits.address(), 0, count);
            return Conversions.ofFixed(type, bits, wanted, scratch);
        }

        @Override
        public void skip(int count, Scratch scratch) {
            next += count;
            if (next > 8 * bytes.size()) {
                throw PageInput.endsEarly();
            }
        }
    }

    /** A length is read before it is known to lie in the page: at worst it lies in the padding. */
    private static final class Strings implements PageValues {
        private final LeafType type;
        private final Buffer bytes;
        private final long end;
        private long at;

        Strings(LeafType type, Buffer bytes) {
            this.type = type;
            this.bytes = bytes;
            this.at = bytes.address();
            this.end = at + bytes.size();
        }

        @Override
        public Column read(Selection wanted, Scratch scratch) {
            FlatColumn views = FlatColumn.allocate(PrimitiveType.BLOB, wanted.size(), scratch)
                    .withStrings(bytes);
            long start = at;
            if (wanted.isSparse()) {
                viewSelected(wanted, views.address());
            } else {
                viewAll(wanted.size(), views.address());
            }
            // Lengths below 128 look like ASCII too.
            return Conversions.ofViews(type, views, wanted, start, at - start, scratch);
        }

        @Override
        public void skip(int count, Scratch scratch) {
            at = after(at, count);
        }

        private void viewAll(int count, long views) {
            long next = at;
            for (int i = 0; i < count; i++) {
                next = view(next, views + 16L * i);
            }
            at = next;
        }

        private void viewSelected(Selection wanted, long views) {
            long rows = wanted.rows();
            long next = at;
            int passed = 0;
            for (int i = 0; i < wanted.count(); i++) {
                int row = Selection.row(rows, i);
                next = view(after(next, row - passed), views + 16L * row);
                passed = row + 1;
            }
            at = after(next, wanted.size() - passed);
        }

        private long view(long value, long view) {
            long next = after(value);
            Views.writePadded(view, value + Integer.BYTES, (int) (next - value) - Integer.BYTES);
            return next;
        }

        private long after(long value, int count) {
            long next = value;
            for (int left = count; left != 0; left--) {
                next = after(next);
            }
            return next;
        }

        private long after(long value) {
            long next = value + Integer.BYTES + Integer.toUnsignedLong(Raw.getInt(value));
            if (next > end) {
                throw PageInput.endsEarly();
            }
            return next;
        }
    }
}
