package dev.gatun.store;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.RowBlock;
import dev.gatun.type.PrimitiveType;

/**
 * A chunk's rows with one more column, which tells {@link Deletions} where each is stored.
 *
 * @param chunk the chunk's place in its table
 * @param numberAt that column's place among the others
 */
public record NumberedBlock(RowBlock stored, int chunk, int numberAt) implements RowBlock {
    /** Where one of the other columns is in {@code stored}. */
    public static int storedAt(int column, int numberAt) {
        return column < numberAt ? column : column - 1;
    }

    static int chunkOf(long number) {
        return (int) (number >>> Integer.SIZE);
    }

    static int rowOf(long number) {
        return (int) number;
    }

    @Override
    public long rows() {
        return stored.rows();
    }

    @Override
    public long bytes() {
        return stored.bytes();
    }

    @Override
    public Batch read(long offset, int count, Scratch scratch) {
        Batch batch = stored.read(offset, count, scratch);
        Batch.Loader values = batch.forwarder();
        Batch.Loader loader = (column, rows, owner) -> column == numberAt
                ? numbers(((long) chunk << Integer.SIZE) + offset, rows.size(), owner)
                : values.load(storedAt(column, numberAt), rows, owner);
        return new Batch(batch.width() + 1, batch.selection(), loader, scratch);
    }

    private static Column numbers(long first, int count, Scratch scratch) {
        FlatColumn numbers = FlatColumn.allocate(PrimitiveType.BIGINT, count, scratch);
        long to = numbers.address();
        for (int row = 0; row < count; row++) {
            Raw.putLong(to + 8L * row, first + row);
        }
        return numbers;
    }
}
