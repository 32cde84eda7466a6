package dev.gatun.parquet.write;

import dev.gatun.column.Column;
import dev.gatun.memory.Scratch;
import org.apache.parquet.format.Encoding;

/** The values of a chunk's page at hand, without its nulls, and the dictionary that the chunk's pages share. */
sealed interface PageValues extends AutoCloseable permits BooleanValues, NumberValues, StringValues {
    /** A chunk's later pages do without a dictionary that has so many entries. */
    int MOST_ENTRIES = 1 << 16;

    /**
     * Adds {@code count} values from {@code start} of what {@link StoredValues#convert} gave, and returns how many.
     *
     * @param mayStop whether to take fewer when the page is full. An empty page takes at least one
     */
    int add(Column values, int start, int count, boolean mayStop, Scratch scratch);

    /** Of the page, which has a value. */
    Bounds bounds();

    /** Moves the values to {@code page}, and says how they are encoded. */
    Encoding drain(Bytes page);

    /** Writes the entries that pages have referred to, and returns how many those are. */
    int writeDictionary(Bytes page);

    @Override
    void close();
}
