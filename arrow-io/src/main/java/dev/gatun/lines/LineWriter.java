package dev.gatun.lines;

import dev.gatun.column.Batch;
import dev.gatun.file.Options;
import dev.gatun.file.TextCodec;
import dev.gatun.file.WriteFormat;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A format that writes each row as text. Workers encode and compress, so that the appender only copies. */
public abstract class LineWriter implements WriteFormat<LineWriter.Text> {
    private static final int COMPRESSED_AT_ONCE = 64 << 10;

    /** @param header what a file that starts with this piece starts with */
    public record Text(String header, List<Buffer> parts) implements Piece {
        @Override
        public long bytes() {
            return parts.stream().mapToLong(Buffer::size).sum();
        }

        @Override
        public void retain() {
            parts.forEach(Buffer::retain);
        }

        @Override
        public void release() {
            parts.forEach(Buffer::release);
        }
    }

    private final TextCodec codec;
    private final String extension;

    protected LineWriter(String extension, Options options) {
        this.codec = TextCodec.of(options).orElse(TextCodec.NONE);
        this.extension = extension + codec.suffix();
    }

    /** The selected rows, each followed by the {@link #separator}. */
    protected abstract Buffer lines(Batch batch, Scratch scratch);

    /** What stands before the first row. It is written only with that, so a query that fails at once writes nothing. */
    protected abstract String header();

    /** The header of a file that starts with these rows. */
    protected String header(Batch first) {
        return header();
    }

    /** The whole of a file with no rows. */
    protected String empty() {
        return header();
    }

    /** ASCII that stands between two rows, and not after the last. */
    protected String separator() {
        return "";
    }

    /** What follows the last row. */
    protected String footer() {
        return "";
    }

    @Override
    public final String extension() {
        return extension;
    }

    @Override
    public final Encoder<Text> encoder(MemoryPool pool) {
        return new Encoder<>() {
            private final List<Buffer> parts = new ArrayList<>();
            private String header = "";

            @Override
            public void add(Batch batch, Scratch scratch) {
                if (parts.isEmpty()) {
                    header = header(batch);
                }
                Buffer lines = lines(batch, scratch);
                lines.retain();
                parts.add(lines);
            }

            @Override
            public Text finish(Scratch scratch) {
                Buffer last = parts.removeLast();
                parts.add(last.slice(0, last.size() - separator().length()));
                Text text = new Text(header, codec == TextCodec.NONE ? List.copyOf(parts) : compress(parts, scratch));
                text.retain();
                close();
                return text;
            }

            @Override
            public void close() {
                parts.forEach(Buffer::release);
                parts.clear();
            }
        };
    }

    @Override
    public final Appender<Text> appender(dev.gatun.file.Output out) {
        return new Appender<>() {
            private boolean begun;

            @Override
            public void append(Text piece) throws IOException {
                write(begun ? separator() : piece.header());
                begun = true;
                for (Buffer part : piece.parts()) {
                    out.write(part.segment());
                }
            }

            @Override
            public void finish() throws IOException {
                write(begun ? footer() : empty());
            }

            private void write(String text) throws IOException {
                // Even a compressed file of nothing has a frame.
                if (!text.isEmpty() || !begun) {
                    out.write(compress(List.of(MemorySegment.ofArray(text.getBytes(StandardCharsets.UTF_8)))));
                }
            }
        };
    }

    private List<Buffer> compress(List<Buffer> parts, Scratch scratch) {
        byte[] bytes = compress(parts.stream().map(Buffer::segment).toList());
        Buffer compressed = scratch.allocate(bytes.length);
        Raw.putBytes(compressed.address(), bytes);
        return List.of(compressed);
    }

    private byte[] compress(List<MemorySegment> parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = codec.compress(bytes)) {
            for (MemorySegment part : parts) {
                for (long at = 0; at < part.byteSize(); at += COMPRESSED_AT_ONCE) {
                    long length = Math.min(COMPRESSED_AT_ONCE, part.byteSize() - at);
                    out.write(part.asSlice(at, length).toArray(ValueLayout.JAVA_BYTE));
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }
}
