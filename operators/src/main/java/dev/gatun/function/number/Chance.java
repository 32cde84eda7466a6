package dev.gatun.function.number;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Where one engine's {@code random()} draws from: each thread's own generator, or after a seed one that they share. */
public final class Chance {
    private volatile @Nullable Random seeded;

    public static double random(Chance chance) {
        Random generator = chance.seeded;
        return generator == null ? ThreadLocalRandom.current().nextDouble() : generator.nextDouble();
    }

    public static void seed(Chance chance, double seed, Output out) {
        if (!(Math.abs(seed) <= 1)) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "setseed takes a value from -1 to 1, not " + seed);
        }
        // Mixed first: Random keeps only a seed's low bits, and in a round fraction those are all zero.
        chance.seeded = new Random(new SplittableRandom(Double.doubleToLongBits(seed + 0.0)).nextLong());
        out.setNull();
    }
}
