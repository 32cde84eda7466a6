package dev.gatun.parquet;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.protocol.TMap;
import shaded.parquet.org.apache.thrift.protocol.TProtocolException;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Parses metadata from bytes that may be corrupt. No list or string may claim more than the bytes that are left. */
public final class Thrift {
    /** Gives the first {@code length} bytes from where a structure starts. */
    @FunctionalInterface
    public interface Prefix {
        byte[] read(int length) throws IOException;
    }

    private static final int MAX_DEPTH = 32;
    private static final int FIRST_TRY = 256;
    private static final int LARGEST_HEADER = 64 << 20;

    private Thrift() {}

    /** Fills {@code target}, whose binary fields will share {@code bytes}. {@code what} names it in an error. */
    public static <T extends TBase<?, ?>> T read(T target, byte[] bytes, String what) {
        if (parse(target, bytes, what) < 0) {
            throw cutShort(what);
        }
        return target;
    }

    /** Fills {@code target}, whose length is known only to be at most {@code available}, and returns that length. */
    public static int readHeader(TBase<?, ?> target, Prefix prefix, long available, String what) throws IOException {
        long most = Math.min(available, LARGEST_HEADER);
        for (long guess = FIRST_TRY; ; guess *= 8) {
            int length = parse(target, prefix.read((int) Math.min(guess, most)), what);
            if (length >= 0) {
                return length;
            }
            if (guess >= most) {
                throw cutShort(what);
            }
            target.clear();
        }
    }

    /** How many bytes it took, or -1 if it needs more. */
    private static int parse(TBase<?, ?> target, byte[] bytes, String what) {
        Input input = new Input(bytes);
        try {
            target.read(new ShallowProtocol(input));
            return input.position;
        } catch (TException | RuntimeException failure) {
            if (input.exhausted) {
                return -1;
            }
            // Thrift goes on to print the whole structure.
            String cause = String.valueOf(failure.getMessage()).replaceFirst("(?s)!? Struct: .*", "");
            throw new GatunException(ErrorCode.INVALID_DATA, what + " is corrupt: " + cause, failure);
        }
    }

    private static GatunException cutShort(String what) {
        return Corrupt.data(what + " is corrupt: it claims more bytes than there are");
    }

    /** Thrift skips unknown fields by recursion. Sets are read as lists. */
    private static final class ShallowProtocol extends TCompactProtocol {
        private int depth;

        ShallowProtocol(Input input) {
            super(input);
        }

        @Override
        public TStruct readStructBegin() throws TException {
            return deeper(super.readStructBegin());
        }

        @Override
        public TList readListBegin() throws TException {
            return deeper(super.readListBegin());
        }

        @Override
        public TMap readMapBegin() throws TException {
            return deeper(super.readMapBegin());
        }

        @Override
        public void readStructEnd() throws TException {
            super.readStructEnd();
            depth--;
        }

        @Override
        public void readListEnd() {
            depth--;
        }

        @Override
        public void readSetEnd() {
            depth--;
        }

        @Override
        public void readMapEnd() {
            depth--;
        }

        private <T> T deeper(T begun) throws TException {
            if (++depth > MAX_DEPTH) {
                throw new TProtocolException("it nests more than " + MAX_DEPTH + " deep");
            }
            return begun;
        }
    }

    private static final class Input extends TTransport {
        private final byte[] bytes;
        private int position;
        private boolean exhausted;

        Input(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public void checkReadBytesAvailable(long count) throws TTransportException {
            if (count < 0) {
                throw new TTransportException("a length is negative");
            }
            if (count > getBytesRemainingInBuffer()) {
                exhausted = true;
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public int read(byte[] target, int offset, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            System.arraycopy(bytes, position, target, offset, length);
            position += length;
            return length;
        }

        @Override
        public byte[] getBuffer() {
            return bytes;
        }

        @Override
        public int getBufferPosition() {
            return position;
        }

        @Override
        public int getBytesRemainingInBuffer() {
            return bytes.length - position;
        }

        @Override
        public void consumeBuffer(int length) {
            position += length;
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void write(byte[] source, int offset, int length) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}

        @Override
        public void open() {}

        @Override
        public void close() {}
    }
}
