package dev.gatun.column;

import dev.gatun.type.Type;

/**
 * Rows that refer to the entries of a dictionary. A row is null if its code or its entry is. Entries may repeat,
 * and codes mean the same in two batches only if both have the same {@code dictionary} object.
 *
 * @param codes INTEGER values at any width, each known to be an index into the dictionary
 * @param dictionary in lane form, with every entry defined
 */
public record DictionaryColumn(FlatColumn codes, FlatColumn dictionary) implements Column {
    @Override
    public Type type() {
        return dictionary.type();
    }

    @Override
    public int size() {
        return codes.size();
    }

    @Override
    public void retain() {
        codes.retain();
        dictionary.retain();
    }

    @Override
    public void release() {
        codes.release();
        dictionary.release();
    }
}
