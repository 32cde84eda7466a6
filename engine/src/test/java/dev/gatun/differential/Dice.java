package dev.gatun.differential;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        // Random's first draws are alike for seeds that are near each other.
        random = new Random(scramble(seed));
    }

    static long scramble(long value) {
        long mixed = (value + 1) * 0x9E3779B97F4A7C15L;
        return ((mixed ^ (mixed >>> 29)) * 0xD6E8FEB86659FD93L) >>> 1;
    }

    /** Dice whose use does not change what these give next. */
    Dice fork() {
        return new Dice(random.nextLong());
    }

    boolean percent(int chance) {
        return random.nextInt(100) < chance;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    /** From 1 to {@code most}, with each order of magnitude as likely as another. */
    int size(int most) {
        return (int) Math.pow(most + 1.0, random.nextDouble());
    }

    BigInteger bits(int count) {
        return new BigInteger(count, random);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    @SafeVarargs
    final <T> T oneOf(T... choices) {
        return choices[below(choices.length)];
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    <T> List<T> several(int least, int most, Supplier<T> item) {
        return Stream.generate(item).limit(between(least, most)).toList();
    }
}
