package dev.gatun.table;

import dev.gatun.commit.Timeline;
import dev.gatun.memory.MemoryPool;
import dev.gatun.scan.TableSource;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What the tables of one engine share. */
public record Storage(
        MemoryPool pool,
        Timeline timeline,
        Compactor compactor,
        KeyChecker keyChecker,
        @Nullable Duration timeout) {
    @FunctionalInterface
    public interface KeyChecker {
        /** Throws if {@code added} would repeat a key of {@code table}, among themselves or with {@code old}. */
        void check(MemoryTable table, TableSource old, TableSource added);
    }
}
