package dev.gatun.store;

import dev.gatun.scan.ValueRange;
import dev.gatun.type.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What has been verified of a run of one column's values: a zone map.
 *
 * @param range holds every value. An end is open where it is not known
 * @param hasValues whether any row is not null
 * @param sorted whether the values ascend, with no null among them
 */
public record Bounds(ValueRange range, boolean hasValues, boolean sorted) {
    static final Bounds ONLY_NULLS = new Bounds(ValueRange.ALL, false, false);

    static Bounds of(@Nullable Value least, @Nullable Value greatest, boolean hasNulls, boolean ascending) {
        return new Bounds(new ValueRange(least, greatest, hasNulls), true, ascending && !hasNulls);
    }

    public boolean hasNulls() {
        return range.nulls();
    }

    /** False only if no row is in {@code wanted}. */
    public boolean mayOverlap(ValueRange wanted) {
        if (hasNulls() && wanted.nulls()) {
            return true;
        }
        return hasValues
                && !isAfter(wanted.low(), wanted.high())
                && !isAfter(range.low(), wanted.high())
                && !isAfter(wanted.low(), range.high());
    }

    /** The bounds of these rows and then those of {@code next}. */
    public Bounds followedBy(Bounds next) {
        if (!hasValues || !next.hasValues) {
            Bounds known = hasValues ? this : next;
            return known.hasValues ? of(known.range.low(), known.range.high(), true, false) : known;
        }
        ValueRange other = next.range;
        return of(
                other.low() == null || isAfter(range.low(), other.low()) ? other.low() : range.low(),
                other.high() == null || isAfter(other.high(), range.high()) ? other.high() : range.high(),
                hasNulls() || next.hasNulls(),
                sorted
                        && next.sorted
                        && range.high() != null
                        && other.low() != null
                        && !isAfter(range.high(), other.low()));
    }

    /** In SQL's order. False if either is absent. */
    private static boolean isAfter(@Nullable Value left, @Nullable Value right) {
        if (left instanceof Value.Integral first && right instanceof Value.Integral second) {
            return first.bits().compareTo(second.bits()) > 0;
        }
        if (left instanceof Value.Floating first && right instanceof Value.Floating second) {
            // Adding zero makes -0.0 equal to 0.0.
            return Double.compare(first.number() + 0.0, second.number() + 0.0) > 0;
        }
        return left instanceof Value.Bytes first
                && right instanceof Value.Bytes second
                && Arrays.compareUnsigned(first.bytes(), second.bytes()) > 0;
    }
}
