package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.text.Ascii;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/** One worker's source of UUIDs, as RFC 9562 lays them out. They are unique, but no secret. */
public final class Uuids {
    private final RandomGenerator random =
            RandomGeneratorFactory.of("L64X256MixRandom").create(seed());

    public Uuids() {}

    private static byte[] seed() {
        byte[] seed = new byte[48];
        new SecureRandom().nextBytes(seed);
        return seed;
    }

    /** Of version 4, all random, or of version 7, which starts with the time. */
    public static void next(Uuids source, int version, Output out) {
        long high = source.random.nextLong();
        high = version == 7 ? (System.currentTimeMillis() << 16) | (high & 0xFFFF) : high;
        high = (high & ~0xF000L) | ((long) version << 12);
        long low = (source.random.nextLong() >>> 2) | Long.MIN_VALUE;
        long start = out.reserve(36);
        long to = Digits.putHex(start, (int) (high >>> 32), 'a');
        to = putGroup(putGroup(to, high << 32), high << 48);
        to = putGroup(putGroup(to, low), low << 16);
        Ascii.commit(start, Digits.putHex(to, (int) low, 'a'), out);
    }

    /** A hyphen, and the four highest digits. */
    private static long putGroup(long to, long bits) {
        return Digits.putHex(Ascii.put(to, '-'), (int) (bits >>> 32), 'a') - 4;
    }
}
