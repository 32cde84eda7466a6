package dev.gatun.parquet.write;

import dev.gatun.type.PrimitiveType;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a column chunk, and of each of its pages. A chunk with a NaN gets no bounds: the format's leave NaN
 * out, and a reader that sorts it last but ignores its count would skip rows that it wants.
 */
final class ChunkStatistics {
    private final Order order;
    private final boolean text;
    private final ColumnIndex index = new ColumnIndex();
    private boolean indexable;
    private boolean ascends = true;
    private boolean descends = true;
    private @Nullable Bounds previous;
    private @Nullable Bounds all;
    private long nulls;

    ChunkStatistics(Leaf leaf) {
        this.order = Order.of(leaf);
        this.text = leaf.type() == PrimitiveType.VARCHAR;
        this.indexable = order != Order.NONE;
    }

    /** @param bounds absent if the page has only nulls */
    void addPage(@Nullable Bounds bounds, int pageNulls) {
        nulls += pageNulls;
        Bounds stored = null;
        if (bounds != null) {
            all = all == null ? bounds : all.union(bounds, order);
            stored = storable(bounds).orElse(null);
            indexable &= stored != null;
        }
        index.addToNull_pages(bounds == null);
        index.addToNull_counts(pageNulls);
        index.addToMin_values(ByteBuffer.wrap(stored == null ? new byte[0] : stored.min()));
        index.addToMax_values(ByteBuffer.wrap(stored == null ? new byte[0] : stored.max()));
        if (order == Order.FLOATING) {
            index.addToNan_counts(bounds == null ? 0 : bounds.nans());
        }
        if (stored != null) {
            follow(stored);
        }
    }

    Statistics ofChunk() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        Bounds exact = all;
        if (order == Order.FLOATING) {
            statistics.setNan_count(exact == null ? 0 : exact.nans());
        }
        if (exact != null) {
            storable(exact)
                    .ifPresent(stored -> statistics
                            .setMin_value(stored.min())
                            .setMax_value(stored.max())
                            .setIs_min_value_exact(exact.min().length <= Bounds.LONGEST)
                            .setIs_max_value_exact(exact.max().length <= Bounds.LONGEST));
        }
        return statistics;
    }

    Optional<ColumnIndex> ofPages() {
        index.setBoundary_order(
                ascends ? BoundaryOrder.ASCENDING : descends ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED);
        return indexable ? Optional.of(index) : Optional.empty();
    }

    private Optional<Bounds> storable(Bounds bounds) {
        return order == Order.NONE || bounds.nans() > 0 ? Optional.empty() : bounds.shortened(text);
    }

    private void follow(Bounds next) {
        if (previous != null) {
            int mins = order.compare(previous.min(), next.min());
            int maxes = order.compare(previous.max(), next.max());
            ascends &= mins <= 0 && maxes <= 0;
            descends &= mins >= 0 && maxes >= 0;
        }
        previous = next;
    }
}
