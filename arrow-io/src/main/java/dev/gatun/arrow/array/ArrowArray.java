package dev.gatun.arrow.array;

import dev.gatun.column.Layout;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One flat Arrow array, whose buffers are long enough for its length. Their content is not yet checked.
 *
 * @param validity absent when no row is null
 * @param buffers those after the validity, in Arrow's order
 * @param dictionary present if the encoding is {@link Encoding.Coded}
 */
public record ArrowArray(
        Encoding encoding,
        int length,
        @Nullable Buffer validity,
        List<Buffer> buffers,
        Dictionary.@Nullable Version dictionary)
        implements ArrayHandle {
    private static final long TURN_BYTES = 1024;

    /** Checks the sizes of {@code buffers}, which start with the validity. Adds no holder. */
    public static ArrowArray of(
            Encoding encoding,
            int length,
            boolean hasNulls,
            List<Buffer> buffers,
            Dictionary.@Nullable Version dictionary) {
        if (encoding instanceof Encoding.Nulls) {
            return new ArrowArray(encoding, length, null, List.of(), null);
        }
        if (buffers.size() < (encoding instanceof Encoding.Offsets ? 3 : 2)) {
            throw Corrupt.data("a buffer is missing");
        }
        if (hasNulls) {
            checkSize("validity", buffers.getFirst(), Math.ceilDiv(length, 8), length);
        }
        checkSize(
                encoding instanceof Encoding.Offsets ? "offset" : "value",
                buffers.get(1),
                valueBytes(encoding, length),
                length);
        Buffer validity = hasNulls ? buffers.getFirst() : null;
        return new ArrowArray(encoding, length, validity, List.copyOf(buffers.subList(1, buffers.size())), dictionary);
    }

    /** The buffer with an entry for each row: its value, offset, view or code. */
    public Buffer values() {
        return buffers.getFirst();
    }

    /** The same array in the engine's memory, which the caller must release. */
    public ArrowArray copy(MemoryPool pool) {
        try (Scratch scratch = new Scratch(pool)) {
            ArrowArray copy = new ArrowArray(
                    encoding,
                    length,
                    validity == null ? null : copy(validity, scratch),
                    buffers.stream().map(buffer -> copy(buffer, scratch)).toList(),
                    dictionary);
            copy.retain();
            return copy;
        }
    }

    /** Whether this array's first rows are stored just as those of {@code earlier}, of the same encoding, are. */
    public boolean continues(ArrowArray earlier) {
        if (length < earlier.length || buffers.size() < earlier.buffers.size()) {
            return false;
        }
        boolean same = validity == null
                ? earlier.validity == null
                : earlier.validity != null && startsWith(validity, earlier.validity);
        for (int index = 0; same && index < earlier.buffers.size(); index++) {
            same = startsWith(buffers.get(index), earlier.buffers.get(index));
        }
        return same;
    }

    @Override
    public ArrowArray array() {
        return this;
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (Buffer buffer : buffers) {
            bytes += buffer.size();
        }
        return bytes;
    }

    @Override
    public void retain() {
        forEachPart(Retained::retain);
    }

    @Override
    public void release() {
        forEachPart(Retained::release);
    }

    private void forEachPart(Consumer<Retained> action) {
        buffers.forEach(action);
        if (validity != null) {
            action.accept(validity);
        }
        if (dictionary != null) {
            action.accept(dictionary.dictionary());
        }
    }

    private static long valueBytes(Encoding encoding, long length) {
        return switch (encoding) {
            case Encoding.Plain plain ->
                plain.layout() == Layout.BIT
                        ? Math.ceilDiv(length, 8)
                        : plain.layout().bytes(length);
            case Encoding.Converted converted -> length * converted.width();
            case Encoding.Offsets offsets -> length == 0 ? 0 : (length + 1) * offsets.width();
            case Encoding.Viewed _ -> length * Views.BYTES;
            case Encoding.FixedBinary binary -> length * binary.width();
            case Encoding.Coded coded -> coded.index().bytes(length);
            case Encoding.Nulls _, Encoding.Opaque _ -> 0;
        };
    }

    private static void checkSize(String name, Buffer buffer, long needed, int length) {
        if (buffer.size() < needed) {
            throw Corrupt.data(
                    "the %s buffer has %d bytes, and %d rows need %d".formatted(name, buffer.size(), length, needed));
        }
    }

    /** The same bytes, alive until {@code scratch} is reset. */
    public static Buffer copy(Buffer buffer, Scratch scratch) {
        Buffer copy = scratch.allocate(buffer.size());
        stream(buffer.address(), copy.address(), buffer.size());
        return copy;
    }

    /**
     * Copies what is unlikely to be cached. A processor reads ahead only within a page, so taking turns between four
     * parts keeps more misses in flight.
     */
    static void stream(long from, long to, long bytes) {
        long part = bytes / 4 / TURN_BYTES * TURN_BYTES;
        for (long done = 0; done < part; done += TURN_BYTES) {
            for (long at = done; at < 4 * part; at += part) {
                Raw.copy(from + at, to + at, TURN_BYTES);
            }
        }
        Raw.copy(from + 4 * part, to + 4 * part, bytes - 4 * part);
    }

    private static boolean startsWith(Buffer buffer, Buffer prefix) {
        return buffer.size() >= prefix.size()
                && (buffer.address() == prefix.address()
                        || buffer.slice(0, prefix.size()).segment().mismatch(prefix.segment()) < 0);
    }
}
