package dev.gatun.pipeline;

import dev.gatun.column.DenseBatch;
import dev.gatun.memory.RefCounted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Rows kept in memory, as pieces of dense batches. Holds each batch once for each of its pieces. */
public final class Collected extends RefCounted {
    /** {@code count} rows from {@code offset}, all of the source's chunk at {@code position}. */
    public record Piece(DenseBatch batch, int offset, int count, long position) {}

    private final List<Piece> pieces = new ArrayList<>();

    /** Takes over the tasks' rows, and puts them in the order of their source. */
    public static Collected inOrder(List<Collected> parts) {
        Collected all = new Collected();
        for (Collected part : parts) {
            part.pieces.forEach(all::add);
            part.release();
        }
        all.pieces.sort(Comparator.comparingLong(Piece::position));
        return all;
    }

    public List<Piece> pieces() {
        return pieces;
    }

    public long rows() {
        return pieces.stream().mapToLong(Piece::count).sum();
    }

    void add(Piece piece) {
        piece.batch().retain();
        pieces.add(piece);
    }

    @Override
    protected void free() {
        pieces.forEach(piece -> piece.batch().release());
    }
}
