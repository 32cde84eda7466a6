package dev.gatun.evaluate;

import dev.gatun.column.FlatColumn;
import dev.gatun.error.GatunException;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One node's results for the entries of the dictionary that it last saw. */
final class PerDictionary extends RefCounted {
    private final Scratch memory;
    private @Nullable FlatColumn dictionary;
    private @Nullable FlatColumn entries;
    private long rowsUntilWorthwhile;

    PerDictionary(Scratch lasting) {
        this.memory = new Scratch(lasting.pool());
        lasting.hold(this);
    }

    /**
     * The results, held by {@code scratch}. Null while going row by row is cheaper, and if some entry, perhaps of no
     * selected row, fails.
     *
     * @param compute gives them in lane form, in the memory that it is passed
     */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    FlatColumn of(FlatColumn current, int rows, Function<Scratch, FlatColumn> compute, Scratch scratch) {
        if (current != dictionary) {
            memory.reset();
            dictionary = current;
            entries = null;
            rowsUntilWorthwhile = current.size();
        }
        if (rowsUntilWorthwhile > 0) {
            rowsUntilWorthwhile -= rows;
            try {
                entries = rowsUntilWorthwhile <= 0 ? compute.apply(memory) : null;
            } catch (GatunException _) {
                memory.reset();
            }
        }
        if (entries == null) {
            return null;
        }
        // A shared node may meet another dictionary, and drop these entries, before the batch ends.
        entries.retain();
        return scratch.hold(entries);
    }

    @Override
    protected void free() {
        memory.close();
    }
}
