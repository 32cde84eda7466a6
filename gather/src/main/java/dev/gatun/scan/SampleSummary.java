package dev.gatun.scan;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Views;
import dev.gatun.key.Hashing;
import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Estimates a column's statistics from its windows in a {@link TableSample}. */
final class SampleSummary {
    private static final int TELLING_PAIRS = 100;
    private static final double TELLING_SKEW = 3;

    /** Where one value was seen. */
    private static final class Sighting {
        int rows;
        int windows;
        int lastWindow = -1;
        int rowsInEarlierWindows;
    }

    private final FlatColumn column;
    private final long rows;
    private final Map<Long, Sighting> sightings = new HashMap<>();
    private final BitSet windowsWithRepeats = new BitSet();
    private int defined;
    private int timesSighted;
    private int equalPairsApart;

    /** Rows after the first of their window, and those of them whose value is new to it. */
    private int followers;

    private int newFollowers;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private boolean isSorted = true;

    /** The greatest common divisor of the differences of integers. */
    private long step;

    SampleSummary(FlatColumn column, long rows) {
        this.column = column;
        this.rows = rows;
        int previous = -1;
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                add(row, previous);
                previous = row;
            }
        }
    }

    /** See {@link TableSample#skew}. Neighbors are often equal for other reasons, so only rows apart count. */
    double skew() {
        double chance = equalPairsApart / Math.max(1, defined * (defined - 1.0) / 2);
        return equalPairsApart >= TELLING_PAIRS
                        && chance * (double) statistics().distinct() >= TELLING_SKEW
                ? chance
                : 0;
    }

    ColumnStatistics statistics() {
        double nullShare = 1 - (column.size() == 0 ? 1 : (double) defined / column.size());
        boolean bounded = min <= max;
        return new ColumnStatistics(
                column.size() == rows || defined == 0 ? sightings.size() : Math.round(distinct(rows * (1 - nullShare))),
                nullShare,
                bounded ? min : Double.NEGATIVE_INFINITY,
                bounded ? max : Double.POSITIVE_INFINITY,
                isSorted && defined == column.size());
    }

    private void add(int row, int previous) {
        int window = row / TableSample.WINDOW_ROWS;
        Sighting seen = sightings.computeIfAbsent(identity(row), _ -> new Sighting());
        boolean isNew = seen.lastWindow != window;
        if (isNew) {
            if (seen.windows++ == 1) {
                windowsWithRepeats.set(window);
            }
            seen.lastWindow = window;
            seen.rowsInEarlierWindows = seen.rows;
            timesSighted++;
        }
        seen.rows++;
        equalPairsApart += seen.rowsInEarlierWindows;
        defined++;
        double number = number(row);
        min = number < min ? number : min;
        max = number > max ? number : max;
        if (previous < 0) {
            return;
        }
        if (previous / TableSample.WINDOW_ROWS == window) {
            followers++;
            newFollowers += isNew ? 1 : 0;
        }
        isSorted = isSorted && ascends(previous, row);
        if (step != 1 && isInteger()) {
            step = gcd(step, (long) Math.abs(number - number(previous)));
        }
    }

    /**
     * Equal values that lie together count once, so the table is taken as a population of such clusters. To that goes
     * the estimator of Chao and Lin (Biometrics, 2012), which judges the values not seen by those seen once and twice.
     */
    private double distinct(double values) {
        int seen = sightings.size();
        int once = 0;
        int twice = 0;
        for (Sighting sighting : sightings.values()) {
            once += sighting.windows == 1 ? 1 : 0;
            twice += sighting.windows == 2 ? 1 : 0;
        }
        double clusters = values * Math.min(1, (newFollowers + 0.5) / Math.max(1, followers));
        double share = timesSighted / clusters;
        if (once == 0 || share >= 1) {
            return seen;
        }
        double estimate = seen + (double) once * once / (2.0 * twice + once * share / (1 - share));
        double possible = step == 0 ? Double.POSITIVE_INFINITY : (max - min) / step + 1;
        // Keys are often dense: take the whole range if it is within the estimate's error. Where a column counts
        // round and round, a window repeats many values at once, and they are one piece of evidence.
        double error = 2.5 / Math.sqrt(windowsWithRepeats.cardinality() + 1.0) * (1 - seen / estimate);
        boolean isDense = possible <= Math.min(estimate * (1 + error), 1.05 * clusters);
        return Math.max(seen, Math.min(values, isDense ? possible : estimate));
    }

    private boolean isInteger() {
        return column.layout() == Layout.I32 || column.layout() == Layout.I64 || column.layout() == Layout.I128;
    }

    private boolean ascends(int first, int second) {
        return switch (column.layout()) {
            case VIEW -> Views.compare(column.address(first), column.address(second)) <= 0;
            case I64 -> Raw.getLong(column.address(first)) <= Raw.getLong(column.address(second));
            default -> number(first) <= number(second);
        };
    }

    private long identity(int row) {
        long at = column.address(row);
        return switch (column.layout()) {
            case VIEW -> Hashing.mixView(Hashing.SEED, at);
            case I128 -> Hashing.mix(Hashing.SEED, Raw.getLong(at + 8)) ^ Raw.getLong(at);
            case I64 -> Raw.getLong(at);
            default -> Double.doubleToLongBits(number(row));
        };
    }

    /** NaN for what is no number. */
    private double number(int row) {
        long at = column.address(row);
        return switch (column.type().lane()) {
            case BIT -> Bits.bit(column.address(), row);
            case INT -> Raw.getInt(at);
            case LONG -> (double) Raw.getLong(at);
            case INT128 ->
                column.type() == PrimitiveType.INTERVAL
                        ? Double.NaN
                        : (Raw.getLong(at + 8) - (Raw.getLong(at) >> 63)) * 0x1p64 + (double) Raw.getLong(at);
            case FLOAT -> Raw.getFloat(at);
            case DOUBLE -> Raw.getDouble(at);
            case VIEW -> Double.NaN;
        };
    }

    private static long gcd(long first, long second) {
        return second == 0 ? first : gcd(second, first % second);
    }
}
