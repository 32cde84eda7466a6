package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.loop.PerWorker;
import dev.gatun.memory.Scratch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** One worker's message digest, with the arrays through which the JDK takes and gives bytes. */
public final class Digest {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final MessageDigest digest;
    private final byte[] bytes = new byte[4096];

    /** @param name as the JDK knows it */
    public record Algorithm(String name) implements PerWorker {
        @Override
        public Digest create(Scratch lasting) {
            try {
                return new Digest(MessageDigest.getInstance(name));
            } catch (NoSuchAlgorithmException _) {
                throw new GatunException(ErrorCode.UNSUPPORTED, "this JVM does not provide " + name);
            }
        }
    }

    private Digest(MessageDigest digest) {
        this.digest = digest;
    }

    public static void hex(Digest state, long text, int length, Output out) {
        int size = state.compute(text, length);
        long to = out.reserve(2L * size);
        for (int at = 0; at < size; at += Integer.BYTES) {
            to = Digits.putHex(to, (int) INTS.get(state.bytes, at), 'a');
        }
        out.commit(2 * size);
    }

    /** The eight bytes from {@code offset}, as an unsigned little-endian number. */
    public static void word(Digest state, int offset, long text, int length, Output out) {
        state.compute(text, length);
        out.int128(0, (long) LONGS.get(state.bytes, offset));
    }

    private int compute(long text, int length) {
        for (long at = 0; at < length; at += bytes.length) {
            int size = (int) Math.min(bytes.length, length - at);
            Utf8.copy(text + at, bytes, size);
            digest.update(bytes, 0, size);
        }
        try {
            return digest.digest(bytes, 0, bytes.length);
        } catch (DigestException failure) {
            throw GatunException.from(failure);
        }
    }
}
