package dev.gatun.file;

import dev.gatun.memory.MemoryPool;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.io.IOException;
import java.util.Optional;

/**
 * A way to read files, with its options settled. Thread-safe. Whatever it, its tables, scans or splits throw gets the
 * file's path put in front, unless the message already starts with that.
 */
public interface ReadFormat {
    /** Reads a footer, or samples text. The table is cached for as long as the file and the options stay the same. */
    FileTable open(RangeReader file, MemoryPool pool) throws IOException;

    /**
     * Whether types are only inferred, so that a scan parses each column straight into the type asked for. Otherwise
     * it is asked only for the file's own types, and the values are widened afterward.
     */
    default boolean isText() {
        return false;
    }

    /**
     * The type of a column that two files give different types, neither of them NULL, if there is one. Text formats
     * may fall back on VARCHAR.
     */
    default Optional<Type> unite(Type first, Type second) {
        return CommonTypes.lossless(first, second);
    }

    /** The type of a column that every file gives the type NULL. Text that shows no value is still text. */
    default Type typeWithoutValues() {
        return PrimitiveType.NULL;
    }
}
