package dev.gatun.csv.block;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.RangeReader;
import dev.gatun.file.TextCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** A file as UTF-8 text. Offsets count the bytes of that text. */
public record Source(RangeReader file, TextCodec codec, Charset encoding) {
    /** Whether the text is the file's own bytes, so that any part can be read at once. */
    public boolean isPlain() {
        return codec == TextCodec.NONE && encoding.equals(StandardCharsets.UTF_8);
    }

    public Blocks blocks(long offset, int blockBytes) throws IOException {
        if (isPlain()) {
            return new RangeBlocks(file, offset, blockBytes);
        }
        InputStream in = stream();
        for (long left = offset, step = 1; left > 0 && step > 0; left -= step) {
            step = in.readNBytes((int) Math.min(left, blockBytes)).length;
        }
        return new StreamBlocks(in, blockBytes);
    }

    public InputStream stream() throws IOException {
        InputStream bytes = codec.decompress(file.stream());
        return encoding.equals(StandardCharsets.UTF_8) ? bytes : new Recoded(bytes, encoding);
    }

    /** Text in another encoding, as UTF-8. */
    private static final class Recoded extends InputStream {
        private final Reader in;
        private final Charset encoding;
        private final char[] characters = new char[16 << 10];
        private ByteBuffer ready = ByteBuffer.allocate(0);

        Recoded(InputStream bytes, Charset encoding) {
            this.in = new InputStreamReader(bytes, encoding.newDecoder());
            this.encoding = encoding;
        }

        @Override
        public int read() throws IOException {
            return fill() ? Byte.toUnsignedInt(ready.get()) : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (!fill()) {
                return length == 0 ? 0 : -1;
            }
            int count = Math.min(length, ready.remaining());
            ready.get(target, offset, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private boolean fill() throws IOException {
            try {
                int count = ready.hasRemaining() ? 0 : in.read(characters, 0, characters.length - 1);
                if (count > 0) {
                    if (Character.isHighSurrogate(characters[count - 1])) {
                        characters[count++] = (char) in.read();
                    }
                    ready = ByteBuffer.wrap(new String(characters, 0, count).getBytes(StandardCharsets.UTF_8));
                }
                return ready.hasRemaining();
            } catch (CharacterCodingException failure) {
                throw new GatunException(
                        ErrorCode.INVALID_DATA,
                        "the text is not valid " + encoding + ". Check the option encoding",
                        failure);
            }
        }
    }
}
