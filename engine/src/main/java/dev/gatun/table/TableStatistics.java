package dev.gatun.table;

import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.store.Bounds;
import dev.gatun.type.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Statistics from what loading has verified and sketched. Only the share of nulls comes from the sample. */
final class TableStatistics implements Statistics {
    /** A sketch is seldom further off than this. */
    private static final double SKETCH_ERROR = 0.08;

    private final TableVersion version;
    private final @Nullable ColumnStatistics[] known;

    TableStatistics(TableVersion version) {
        this.version = version;
        this.known = new ColumnStatistics[version.schema().size()];
    }

    @Override
    public long rows() {
        return version.rows();
    }

    @Override
    public ColumnStatistics column(int column) {
        if (rows() == 0) {
            return ColumnStatistics.unknown(0);
        }
        // Racing threads each make an equal, immutable value.
        ColumnStatistics statistics = known[column];
        if (statistics == null) {
            statistics = describe(column);
            known[column] = statistics;
        }
        return statistics;
    }

    @Override
    public Optional<TableSample> sample() {
        return Optional.of(version.sample());
    }

    private ColumnStatistics describe(int column) {
        Bounds bounds = version.chunks().stream()
                .map(chunk -> chunk.bounds(column))
                .reduce(Bounds::followedBy)
                .orElseThrow();
        double min = number(bounds.range().low(), Double.NEGATIVE_INFINITY);
        double max = number(bounds.range().high(), Double.POSITIVE_INFINITY);
        double nullShare = !bounds.hasValues()
                ? 1
                : bounds.hasNulls() ? version.sample().column(column).nullShare() : 0;
        long possible = bounds.range().low() instanceof Value.Integral low
                        && bounds.range().high() instanceof Value.Integral high
                ? Math.min(rows(), Math.round(high.bits().subtract(low.bits()).doubleValue() + 1))
                : rows();
        long estimate = version.table().distinct(column);
        // Keys are often unique or dense, and planning gains from knowing just that.
        long distinct = estimate >= possible * (1 - SKETCH_ERROR) ? possible : estimate;
        return new ColumnStatistics(distinct, nullShare, min, max, bounds.sorted());
    }

    private static double number(@Nullable Value bound, double unknown) {
        return switch (bound) {
            case Value.Integral integral -> integral.bits().doubleValue();
            case Value.Floating floating when !Double.isNaN(floating.number()) -> floating.number();
            case null, default -> unknown;
        };
    }
}
