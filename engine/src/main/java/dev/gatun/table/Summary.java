package dev.gatun.table;

import dev.gatun.row.DistinctSketch;
import dev.gatun.store.Bounds;
import dev.gatun.store.ChunkSink;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What is known of all the rows of a table or a load. Immutable.
 *
 * @param columns none while there are no rows
 */
record Summary(long rows, List<Summary.OfColumn> columns) {
    static final Summary EMPTY = new Summary(0, List.of());

    record OfColumn(Bounds bounds, DistinctSketch sketch) {
        OfColumn followedBy(OfColumn next) {
            DistinctSketch both = new DistinctSketch();
            both.addAll(sketch);
            both.addAll(next.sketch);
            return new OfColumn(bounds.followedBy(next.bounds), both);
        }
    }

    static Summary of(ChunkSink.Piece piece) {
        return new Summary(
                piece.chunk().rows(),
                IntStream.range(0, piece.sketches().size())
                        .mapToObj(column -> new OfColumn(
                                piece.chunk().bounds(column), piece.sketches().get(column)))
                        .toList());
    }

    Summary followedBy(Summary next) {
        if (rows == 0 || next.rows == 0) {
            return rows == 0 ? next : this;
        }
        return new Summary(
                rows + next.rows,
                IntStream.range(0, columns.size())
                        .mapToObj(column -> columns.get(column).followedBy(next.columns.get(column)))
                        .toList());
    }
}
