package dev.gatun.aggregate.sketch;

import dev.gatun.aggregate.holistic.Quickselect;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import java.util.Arrays;

/**
 * One thread's room to work on a t-digest (Dunning and Ertl, 2019): means in order, each with its weight. A stored
 * digest is its number of centroids, and then their means and weights by turns, all doubles.
 */
final class Centroids {
    /** How many steps of the arcsine scale lie between the ends. Two neighbours together span more than one. */
    private static final int STEPS = 100;

    private static final double STEP_SINE = Math.sin(Math.PI / STEPS);
    private static final double STEP_COSINE = Math.cos(Math.PI / STEPS);
    private static final int MOST = 2 * STEPS + 8;
    static final int STORED_BYTES = 8 + 16 * MOST;

    private double[] means = new double[0];
    private double[] weights = new double[0];
    private int count;
    private double total;

    void clear() {
        count = 0;
        total = 0;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Takes in a stored digest, or nothing for the address 0. */
    void addDigest(long digest) {
        int more = digest == 0 ? 0 : (int) Raw.getDouble(digest);
        int own = makeRoom(more);
        for (int index = more - 1; index >= 0; index--) {
            own = insert(own, index, Raw.getDouble(digest + 8 + 16L * index), Raw.getDouble(digest + 16 + 16L * index));
        }
    }

    /** Takes in {@link Normal} doubles, which it sorts where they are. */
    void addValues(long values, int more) {
        Quickselect.sort(values, more);
        int own = makeRoom(more);
        for (int index = more - 1; index >= 0; index--) {
            own = insert(own, index, Normal.toDouble(Raw.getLong(values + 8L * index)), 1);
        }
    }

    /** Stores the centroids, with neighbours merged as far as the scale allows. The two ends stay exact. */
    void store(long digest) {
        int stored = 0;
        double before = 0;
        for (int first = 0, next = 1; first < count; first = next++) {
            double limit = first == 0 ? 0 : limit(before / total) * total - before;
            double weight = weights[first];
            double pull = 0;
            for (; next < count - 1 && weight + weights[next] <= limit; next++) {
                weight += weights[next];
                pull += (means[next] / total - means[first] / total) * weights[next];
            }
            Raw.putDouble(digest + 8 + 16L * stored, Math.min(means[first] + pull * (total / weight), means[next - 1]));
            Raw.putDouble(digest + 16 + 16L * stored++, weight);
            before += weight;
        }
        Raw.putDouble(digest, stored);
    }

    /** On the line through the centroids, each of which stands in the middle of its weight. */
    double quantile(double fraction) {
        double rest = fraction * total - weights[0] / 2;
        for (int index = 0; index < count - 1; index++) {
            double span = (weights[index] + weights[index + 1]) / 2;
            if (rest < span) {
                double share = Math.max(rest, 0) / span;
                return Math.clamp(
                        means[index] * (1 - share) + means[index + 1] * share, means[index], means[index + 1]);
            }
            rest -= span;
        }
        return means[count - 1];
    }

    /** The fraction one step on. A fraction is (1 - cos a) / 2 for an angle that the steps divide evenly. */
    private static double limit(double fraction) {
        double cosine = 1 - 2 * fraction;
        return cosine <= -STEP_COSINE ? 1 : (1 - cosine * STEP_COSINE + Math.sqrt(1 - cosine * cosine) * STEP_SINE) / 2;
    }

    /** Returns how many there were. */
    private int makeRoom(int more) {
        if (count + more > means.length) {
            means = Arrays.copyOf(means, 2 * (count + more));
            weights = Arrays.copyOf(weights, means.length);
        }
        count += more;
        return count - more;
    }

    /** A step of a merge from the back: {@code own} old centroids and {@code others} new ones are yet to be placed. */
    private int insert(int own, int others, double mean, double weight) {
        int left = own;
        for (; left > 0 && means[left - 1] > mean; left--) {
            means[left + others] = means[left - 1];
            weights[left + others] = weights[left - 1];
        }
        means[left + others] = mean;
        weights[left + others] = weight;
        total += weight;
        return left;
    }
}
