package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.ArrowBlock;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Schema;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A running query's rows, one at a time, without Arrow's classes. Columns count from 0. One thread reads it, and any
 * may close it. The getters of primitives and of bytes allocate nothing.
 */
public final class RowCursor implements AutoCloseable {
    private final Query query;
    private final HeapColumn[] columns;
    private final @Nullable Conversion[] conversions;
    private int rows;
    private int row;

    RowCursor(Query query) {
        this.query = query;
        this.columns = query.schema().types().stream().map(HeapColumn::new).toArray(HeapColumn[]::new);
        this.conversions = new Conversion[columns.length];
    }

    public Schema schema() {
        return query.schema();
    }

    /** Moves to the next row, waiting for it if need be; false after the last. An interrupt cancels the query. */
    public boolean next() {
        query.checkOpen();
        return ++row < rows || nextBatch();
    }

    public boolean isNull(int column) {
        return column(column).isNull(row);
    }

    /** The value in the class that its type maps to, or null. */
    public @Nullable Object getObject(int column) {
        return isNull(column) ? null : JavaValues.read(columns[column], row);
    }

    /** The value converted exactly, as {@link DataFrame#toList} does. */
    @SuppressWarnings("unchecked")
    public <T> @Nullable T get(int column, Class<T> type) {
        Object value = getObject(column);
        Conversion conversion = conversions[column];
        if (conversion == null || conversion.target() != type) {
            conversion = new Conversion(schema().field(column), type, zone());
            conversions[column] = conversion;
        }
        return (T) conversion.apply(value);
    }

    public @Nullable String getString(int column) {
        return get(column, String.class);
    }

    /** NULL is an error. */
    public boolean getBoolean(int column) {
        return requireNonNull(get(column, boolean.class));
    }

    /** NULL, and a number that a long cannot hold exactly, are errors. */
    public long getLong(int column) {
        HeapColumn values = column(column);
        return values.isWholeNumber() && !values.isNull(row) && values.fitsLong(row)
                ? values.low(row)
                : requireNonNull(get(column, long.class));
    }

    /** NULL, and a number that a double would change, are errors. Allocates only if the column is not floating. */
    public double getDouble(int column) {
        HeapColumn values = column(column);
        return values.isFloating() && !values.isNull(row)
                ? values.floating(row)
                : requireNonNull(get(column, double.class));
    }

    /** The number of bytes in a BLOB, or in a VARCHAR as UTF-8; 0 for NULL. */
    public int getByteLength(int column) {
        return bytesColumn(column).length(row);
    }

    /** Copies those bytes into {@code target}, from {@code offset} on. */
    public void copyBytes(int column, byte[] target, int offset) {
        bytesColumn(column).copyBytes(row, target, offset);
    }

    /** Cancels the query if it still runs, and frees its memory. */
    @Override
    public void close() {
        query.close();
    }

    ZoneId zone() {
        return query.zone();
    }

    private boolean nextBatch() {
        row = 0;
        rows = 0;
        return query.next(this::load);
    }

    private void load(ArrowBlock block) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].load(block, column);
        }
        rows = block.rows();
    }

    private HeapColumn column(int index) {
        if (row >= rows) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, "the cursor is not on a row: read only after next() has answered true");
        }
        if (index < 0 || index >= columns.length) {
            throw new GatunException(
                    ErrorCode.NOT_FOUND, "there is no column " + index + ": they go from 0 to " + (columns.length - 1));
        }
        return columns[index];
    }

    private HeapColumn bytesColumn(int index) {
        HeapColumn column = column(index);
        if (!column.hasBytes()) {
            throw new GatunException(
                    ErrorCode.TYPE_MISMATCH, "column " + schema().field(index) + " is neither VARCHAR nor BLOB");
        }
        return column;
    }
}
