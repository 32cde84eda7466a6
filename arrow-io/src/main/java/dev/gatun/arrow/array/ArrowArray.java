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
 * One Arrow array, whose buffers are long enough for its length. Their content is not yet checked.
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
        Dictionary.@Nullable Version dictionary,
        List<ArrayHandle> children)
        implements ArrayHandle {
    private static final long TURN_BYTES = 1024;

    /** Checks the sizes of {@code buffers}, which start with the validity. Adds no holder. */
    public static ArrowArray of(
            Encoding encoding,
            int length,
            boolean hasNulls,
            List<Buffer> buffers,
            Dictionary.@Nullable Version dictionary,
            List<ArrayHandle> children) {
        if (children.size() != encoding.children().size()) {
            throw Corrupt.data("an array does not have the children that its type calls for");
        }
        if (encoding instanceof Encoding.Nulls || encoding instanceof Encoding.Runs) {
            return new ArrowArray(encoding, length, null, List.of(), null, children);
        }
        List<Long> sizes = leastSizes(encoding, length);
        if (buffers.size() <= sizes.size()) {
            throw Corrupt.data("a buffer is missing");
        }
        if (hasNulls) {
            checkSize("validity", buffers.getFirst(), Math.ceilDiv(length, 8), length);
        }
        String name = encoding instanceof Encoding.Offsets || encoding instanceof Encoding.Lists ? "offset" : "value";
        for (int index = 0; index < sizes.size(); index++) {
            checkSize(name, buffers.get(index + 1), sizes.get(index), length);
        }
        Buffer validity = hasNulls ? buffers.getFirst() : null;
        List<Buffer> rest = List.copyOf(buffers.subList(1, buffers.size()));
        return new ArrowArray(encoding, length, validity, rest, dictionary, children);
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
                    dictionary,
                    children.stream()
                            .<ArrayHandle>map(
                                    child -> scratch.hold(child.array().copy(pool)))
                            .toList());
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
        for (int index = 0; same && index < children.size(); index++) {
            same = children.get(index)
                    .array()
                    .continues(earlier.children.get(index).array());
        }
        return same
                && (dictionary == null
                        || (earlier.dictionary != null
                                && dictionary.dictionary().equals(earlier.dictionary.dictionary())));
    }

    @Override
    public ArrowArray array() {
        return this;
    }

    @Override
    public long bytes() {
        long bytes = children.stream().mapToLong(ArrayHandle::bytes).sum();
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
        children.forEach(action);
        if (validity != null) {
            action.accept(validity);
        }
        if (dictionary != null) {
            action.accept(dictionary.dictionary());
        }
    }

    /** Of each buffer that must follow the validity. */
    private static List<Long> leastSizes(Encoding encoding, long length) {
        long offsets = length == 0 ? 0 : length + 1;
        return switch (encoding) {
            case Encoding.Plain plain ->
                List.of(
                        plain.layout() == Layout.BIT
                                ? Math.ceilDiv(length, 8)
                                : plain.layout().bytes(length));
            case Encoding.Converted converted -> List.of(length * converted.width());
            case Encoding.Offsets strings -> List.of(offsets * strings.width(), 0L);
            case Encoding.Viewed _ -> List.of(length * Views.BYTES);
            case Encoding.FixedBinary binary -> List.of(length * binary.width());
            case Encoding.Coded coded -> List.of(coded.index().bytes(length));
            case Encoding.Lists lists ->
                switch (lists.kind()) {
                    case OFFSETS -> List.of(offsets * lists.width());
                    case VIEWS -> List.of(length * lists.width(), length * lists.width());
                    case FIXED -> List.of();
                };
            case Encoding.Nulls _, Encoding.Fields _, Encoding.Runs _, Encoding.Opaque _ -> List.of();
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
