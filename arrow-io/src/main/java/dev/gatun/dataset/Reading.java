package dev.gatun.dataset;

import dev.gatun.error.GatunException;
import dev.gatun.file.FileErrors;
import dev.gatun.file.FileTable;
import dev.gatun.file.InputFile;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ReadFormat;
import dev.gatun.pipeline.Resources;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A format with its options, and what the engine lends to it.
 *
 * @param settings equal for readings that open a file alike
 */
record Reading(
        ReadFormat format,
        ReadOptions options,
        Object settings,
        Footers footers,
        Resources resources,
        Casts casts,
        Consumer<String> notices,
        @Nullable Duration timeout) {

    /** The table of a file as it was listed, or of the one that has since taken its name. */
    FileTable table(DataFile listed) {
        FileTable cached = footers.get(settings, listed.file());
        if (cached != null) {
            return cached;
        }
        try (RangeReader reader = openLatest(listed.file())) {
            return table(reader);
        } catch (IOException | RuntimeException failure) {
            throw FileErrors.reading(listed.name(), failure);
        }
    }

    FileTable table(RangeReader reader) throws IOException {
        FileTable table = footers.get(settings, reader.file());
        if (table == null) {
            boolean settled = reader.file().identity().isSettled();
            table = format.open(reader, resources.memory());
            if (settled) {
                footers.put(settings, reader.file(), table);
            }
        }
        return table;
    }

    /** A file that is renamed into place now and then is whole each time. */
    static RangeReader openLatest(InputFile listed) throws IOException {
        InputFile file = listed;
        for (int retries = 3; ; retries--) {
            try {
                return file.open();
            } catch (GatunException changed) {
                if (retries == 0) {
                    throw changed;
                }
                file = InputFile.of(file.path());
            }
        }
    }
}
