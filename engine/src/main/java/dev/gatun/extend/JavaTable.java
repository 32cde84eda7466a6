package dev.gatun.extend;

import dev.gatun.type.Schema;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows come from Java code, for {@code Gatun.read}. Each scan is opened, read and closed on one thread of
 * its own, so it may block, and several may be open at once. It is interrupted when its rows are no longer wanted.
 * Columns are positions in the schema. {@code toString} names the table in plans and messages.
 */
public interface JavaTable {
    /** Asked once. */
    Schema schema();

    /**
     * @param columns those that the query reads, perhaps none. Values for the others are ignored
     * @param filters the scan may leave out any row that fails one. The engine tests the rows that it gets all the same
     */
    Rows scan(List<Integer> columns, List<Filter> filters) throws Exception;

    /** About how many rows there are, if that is cheap to tell. It guides the order of joins. Asked once. */
    default OptionalLong estimatedRows() {
        return OptionalLong.empty();
    }

    /** One scan. */
    @FunctionalInterface
    interface Rows {
        /** Sets the next row's values and answers true, or answers false after the last. */
        boolean next(Row row) throws Exception;

        /** Called once, however the scan ends. */
        default void close() throws Exception {}
    }

    /** Takes one row's values, only during {@link Rows#next} and on its thread. One that is not set is NULL. */
    interface Row {
        /** Nothing is rounded: a value that the column's type does not hold exactly is an error. */
        Row set(int column, @Nullable Object value);

        Row set(int column, long value);

        Row set(int column, double value);

        /** Passes the rows so far on once this one ends. For a source that is about to wait for long. */
        void flush();
    }

    /**
     * What the query wants of one column: values from {@code low} to {@code high}, both included, of the class that
     * results have for its type. The order is SQL's: strings by their UTF-8 bytes, and NaN last.
     *
     * @param low null if there is no such end, as for {@code high}
     * @param values if present, only these are wanted
     * @param nulls whether NULL is wanted too
     */
    record Filter(
            int column,
            @Nullable Object low,
            @Nullable Object high,
            @Nullable List<Object> values,
            boolean nulls) {}
}
