package dev.gatun.arrow.array;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.RowBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * A record batch, whose columns are decoded when a batch asks for them.
 *
 * @param origin what errors call the data
 */
public record RecordBlock(String origin, List<ArrowField> fields, long rows, List<ArrayHandle> columns)
        implements RowBlock, Retained {

    /** A block of the arrays that {@code source} gives for each field, whose holds it takes over. */
    public static RecordBlock collect(
            String origin, List<ArrowField> fields, long rows, IntFunction<ArrayHandle> source) {
        List<ArrayHandle> columns = new ArrayList<>(fields.size());
        try {
            while (columns.size() < fields.size()) {
                columns.add(source.apply(columns.size()));
            }
            return new RecordBlock(origin, fields, rows, columns);
        } catch (GatunException failure) {
            throw fields.get(columns.size()).locate(origin, failure);
        } finally {
            if (columns.size() < fields.size()) {
                columns.forEach(Retained::release);
            }
        }
    }

    /** The columns at {@code indexes}, in that order. Adds no holder. */
    public RecordBlock select(List<Integer> indexes) {
        return new RecordBlock(
                origin,
                indexes.stream().map(fields::get).toList(),
                rows,
                indexes.stream().map(columns::get).toList());
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (ArrayHandle column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    @Override
    public Batch read(long offset, int count, Scratch scratch) {
        return new Batch(
                columns.size(),
                Selection.all(count, scratch),
                (column, selection, owner) -> load(column, offset, selection, owner),
                scratch);
    }

    @Override
    public void retain() {
        columns.forEach(Retained::retain);
    }

    @Override
    public void release() {
        columns.forEach(Retained::release);
    }

    private Column load(int column, long offset, Selection selection, Scratch scratch) {
        return locating(column, () -> ArrayDecoder.decode(columns.get(column).array(), offset, selection, scratch));
    }

    /** Names the column in a failure, also in that of a field which is decoded later. */
    private Column locating(int column, Supplier<Column> decode) {
        try {
            return switch (decode.get()) {
                case ListColumn list -> list.withChild(list.type(), locating(column, list::child));
                case StructColumn struct ->
                    new StructColumn(
                            struct.type(),
                            struct.size(),
                            struct.validity(),
                            field -> locating(column, () -> struct.child(field)));
                case Column plain -> plain;
            };
        } catch (GatunException failure) {
            throw fields.get(column).locate(origin, failure);
        }
    }
}
