package dev.gatun.join.index;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.key.Hashing;
import dev.gatun.key.IntegerKeys;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the keys of a row into one integer, its <em>code</em>. Rows whose keys match have equal codes. */
sealed interface KeyCoder {
    /**
     * The codes of the selected rows, as {@link IntegerKeys#of} gives columns. Null where a row can match nothing.
     *
     * @param keys the key columns' positions in the batch
     */
    FlatColumn encode(Batch batch, List<Integer> keys, Scratch scratch);

    /** One integer key is its own code. */
    record Plain() implements KeyCoder {
        @Override
        public FlatColumn encode(Batch batch, List<Integer> keys, Scratch scratch) {
            return IntegerKeys.of(batch.column(keys.getFirst()), batch.selection(), scratch);
        }
    }

    /** Integer keys as the digits of one number, each counted from its least. A key out of bounds gives -1. */
    record Packed(List<KeyBounds> digits) implements KeyCoder {
        /** The bounds of the codes, or null if they would not fit. */
        @Nullable
        KeyBounds bounds() {
            BigInteger count = BigInteger.ONE;
            for (KeyBounds digit : digits) {
                BigInteger span = BigInteger.valueOf(digit.greatest()).subtract(BigInteger.valueOf(digit.least()));
                count = count.multiply(span.add(BigInteger.ONE).max(BigInteger.ZERO));
            }
            return count.signum() > 0 && count.bitLength() < Long.SIZE ? new KeyBounds(0, count.longValue() - 1) : null;
        }

        @Override
        public FlatColumn encode(Batch batch, List<Integer> keys, Scratch scratch) {
            Selection rows = batch.selection();
            FlatColumn codes = zeros(batch, scratch);
            for (int key = 0; key < keys.size(); key++) {
                FlatColumn values = IntegerKeys.of(batch.column(keys.get(key)), rows, scratch);
                append(digits.get(key), IntegerKeys.isWide(values), values.address(), rows, codes.address());
                codes = codes.withValidity(Bits.bothValid(codes.validity(), values.validity(), rows.size(), scratch));
            }
            return codes;
        }

        private static void append(KeyBounds digit, boolean wide, long values, Selection selection, long codes) {
            long least = digit.least();
            long last = digit.greatest() - least;
            long rows = selection.rowsUnlessAll();
            int count = selection.count();
            for (int i = 0; i < count; i++) {
                long row = Selection.rowOrIndex(rows, i);
                long offset = IntegerKeys.get(wide, values, row) - least;
                long code = Raw.getLong(codes + 8 * row);
                Raw.putLong(codes + 8 * row, (code * (last + 1) + offset) | (code | offset | (last - offset)) >> 63);
            }
        }
    }

    /**
     * Any keys by their hash, so that rows with equal codes must still be compared.
     *
     * @param nullMatches for each key, whether a null can match
     */
    record Hashed(List<Boolean> nullMatches) implements KeyCoder {
        @Override
        public FlatColumn encode(Batch batch, List<Integer> keys, Scratch scratch) {
            FlatColumn codes = zeros(batch, scratch);
            for (int key = 0; key < keys.size(); key++) {
                FlatColumn values = Normal.ofWide(batch.flat(keys.get(key)), batch.selection(), scratch);
                Selection defined = batch.selection().and(values.validity(), scratch);
                Hashing.mixRows(codes.address(), values, defined.rows(), defined.count());
                if (!nullMatches.get(key)) {
                    codes = codes.withValidity(
                            Bits.bothValid(codes.validity(), values.validity(), batch.size(), scratch));
                }
            }
            return codes;
        }
    }

    private static FlatColumn zeros(Batch batch, Scratch scratch) {
        FlatColumn codes = FlatColumn.allocate(PrimitiveType.BIGINT, batch.size(), scratch);
        codes.data().fill(0);
        return codes;
    }
}
