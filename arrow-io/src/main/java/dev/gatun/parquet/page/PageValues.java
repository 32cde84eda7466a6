package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;
import java.util.function.Supplier;
import org.apache.parquet.format.Encoding;

/** The values of one page that are not null, in order. */
interface PageValues {
    /** The next {@code wanted.size()} values, flat or as a dictionary's codes, and defined for those selected. */
    Column read(Selection wanted, Scratch scratch);

    default void skip(int count, Scratch scratch) {
        int most = Batch.DEFAULT_ROWS;
        try (Scratch passing = new Scratch(scratch.pool())) {
            for (int left = count; left > 0; left -= most) {
                read(Selection.range(0, 0, Math.min(most, left), passing), passing);
                passing.reset();
            }
        }
    }

    /** @param lasting lives as long as the result is used */
    static PageValues of(
            Encoding encoding, LeafType type, Buffer bytes, Supplier<PageDictionary> dictionary, Scratch lasting) {
        PageInput input = new PageInput(bytes);
        LeafType.Form form = type.form();
        boolean integers = form == LeafType.Form.SIGNED || form == LeafType.Form.UNSIGNED;
        boolean arrays = !integers && form != LeafType.Form.BOOLEAN && form != LeafType.Form.FLOATING;
        return switch (encoding) {
            case PLAIN -> PlainValues.of(type, bytes);
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> dictionary.get().decoder(input);
            case RLE -> {
                check(form == LeafType.Form.BOOLEAN, encoding, type);
                Runs runs = new Runs(input.counted(), 1);
                yield (wanted, scratch) ->
                        Conversions.ofFixed(type, runs.readBits(wanted.size(), scratch), wanted, scratch);
            }
            case DELTA_BINARY_PACKED -> {
                check(integers, encoding, type);
                Deltas deltas = new Deltas(input);
                yield (wanted, scratch) ->
                        Conversions.ofFixed(type, deltas.read(wanted.size(), type.width(), scratch), wanted, scratch);
            }
            case DELTA_LENGTH_BYTE_ARRAY -> {
                check(arrays, encoding, type);
                yield DeltaStrings.whole(type, input);
            }
            case DELTA_BYTE_ARRAY -> {
                check(arrays, encoding, type);
                yield DeltaStrings.prefixed(type, input, lasting);
            }
            case BYTE_STREAM_SPLIT -> {
                check(type.width() > 0, encoding, type);
                yield new SplitStreams(type, bytes);
            }
            case BIT_PACKED -> throw misfit(encoding, type);
        };
    }

    private static void check(boolean fits, Encoding encoding, LeafType type) {
        if (!fits) {
            throw misfit(encoding, type);
        }
    }

    private static GatunException misfit(Encoding encoding, LeafType type) {
        return Corrupt.data("a page has the encoding " + encoding + ", which is not one for " + type.type());
    }
}
