package dev.gatun.parquet.read;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The decompressed pages of a chunk that some split is using. One page may be all of a huge row group. */
final class SharedPages {
    private final Map<Long, Page> pages = new ConcurrentHashMap<>();

    /** Loads the page at {@code offset} unless another split has it, and gives {@code holder} a hold on it. */
    Buffer get(long offset, Chunk.Reading<Buffer> load, Scratch holder) throws IOException {
        Page page = pages.compute(offset, (_, known) -> known != null && known.tryRetain() ? known : new Page(offset));
        return holder.hold(page).bytes(load);
    }

    private final class Page extends RefCounted {
        private final long offset;
        private @Nullable Buffer bytes;

        Page(long offset) {
            this.offset = offset;
        }

        synchronized Buffer bytes(Chunk.Reading<Buffer> load) throws IOException {
            if (bytes == null) {
                bytes = load.get();
            }
            return bytes;
        }

        @Override
        protected synchronized void free() {
            pages.remove(offset, this);
            if (bytes != null) {
                bytes.release();
            }
        }
    }
}
