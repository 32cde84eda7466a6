package dev.gatun.join.index;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Collected;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collected rows copied end to end, a unit at a time, so that a row's number finds its value in any column. */
final class BuildRows {
    /** A multiple of 64, so that no two units share a word of a bitmap. */
    private static final int UNIT_ROWS = 1 << 15;

    private final List<Collected.Piece> pieces;
    private final int[] firstRows;
    private final List<FlatColumn> columns = new ArrayList<>();

    BuildRows(Collected collected) {
        pieces = collected.pieces();
        firstRows = new int[pieces.size() + 1];
        for (int piece = 0; piece < pieces.size(); piece++) {
            firstRows[piece + 1] = firstRows[piece] + pieces.get(piece).count();
        }
    }

    int size() {
        return firstRows[pieces.size()];
    }

    int units() {
        return Math.ceilDiv(size(), UNIT_ROWS);
    }

    static int firstRow(int unit) {
        return unit * UNIT_ROWS;
    }

    FlatColumn column(int index) {
        return columns.get(index);
    }

    /** The rows of a unit that has been copied. */
    Batch unit(int unit, Scratch scratch) {
        int start = firstRow(unit);
        int count = Math.min(UNIT_ROWS, size() - start);
        return new Batch(
                columns.size(),
                Selection.all(count, scratch),
                (column, _, _) -> columns.get(column).slice(start, count, scratch),
                scratch);
    }

    void allocate(List<Type> types, Scratch memory) {
        for (int index = 0; index < types.size(); index++) {
            FlatColumn column = FlatColumn.allocate(types.get(index), size(), memory);
            List<Retained> strings = new ArrayList<>();
            for (Collected.Piece piece : pieces) {
                FlatColumn source = piece.batch().columns().get(index);
                if (source.validity() != null && column.validity() == null) {
                    column = column.withValidity(Bits.filled(size(), true, memory));
                }
                strings.add(source.strings());
            }
            columns.add(column.layout() == Layout.VIEW ? column.withStrings(memory.hold(pin(strings))) : column);
        }
    }

    void copy(int unit) {
        int row = firstRow(unit);
        int end = row + Math.min(UNIT_ROWS, size() - row);
        int found = Arrays.binarySearch(firstRows, row);
        for (int number = found >= 0 ? found : ~found - 1; row < end; number++) {
            Collected.Piece piece = pieces.get(number);
            int count = Math.min(end, firstRows[number + 1]) - row;
            int offset = piece.offset() + row - firstRows[number];
            for (int index = 0; index < columns.size(); index++) {
                copy(piece.batch().columns().get(index), offset, columns.get(index), row, count);
            }
            row += count;
        }
    }

    private static void copy(FlatColumn from, int fromRow, FlatColumn to, int toRow, int count) {
        if (to.layout() == Layout.BIT) {
            Bits.copy(from.address(), fromRow, to.address(), toRow, count);
        } else {
            Raw.copy(from.address(fromRow), to.address(toRow), to.layout().bytes(count));
        }
        if (from.validity() != null) {
            Bits.copy(
                    from.validity().address(),
                    fromRow,
                    requireNonNull(to.validity()).address(),
                    toRow,
                    count);
        }
    }

    /** One hold on many heaps, which is quick to pass on. */
    private static Retained pin(List<Retained> heaps) {
        heaps.forEach(Retained::retain);
        return new RefCounted() {
            @Override
            protected void free() {
                heaps.forEach(Retained::release);
            }
        };
    }
}
