package dev.gatun.window.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.window.Block;
import dev.gatun.window.Marks;
import dev.gatun.window.WindowCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a block that an aggregate reads: those that pass its filter. Where frames start with their partition,
 * DISTINCT is one more filter, which passes the first row with each value.
 */
final class ReadRows {
    private record FirstRowsKey(
            List<Expression> values, @Nullable Expression filter) {}

    private final Block block;
    private final @Nullable Expression filter;
    private final @Nullable FirstRows firsts;

    ReadRows(WindowCall.Aggregate aggregate, Block block) {
        this.block = block;
        this.filter = aggregate.call().filter();
        List<Expression> distinct = aggregate.distinct();
        this.firsts = !distinct.isEmpty() && aggregate.frame().startsWithPartition()
                ? block.shared(new FirstRowsKey(distinct, filter), () -> new FirstRows(block, distinct, filter))
                : null;
    }

    boolean isAll() {
        return filter == null && firsts == null;
    }

    /** Among the rows from {@code start}, a multiple of 64, up to {@code end}. */
    Selection between(int start, int end, Scratch scratch) {
        return firsts == null
                ? block.passing(filter, start, end, scratch)
                : Selection.of(
                        requireNonNull(firsts.bitmap).slice(start >>> 3, Bits.bytes(end - start)),
                        end - start,
                        scratch);
    }

    /** Among {@code count} int row numbers, those that DISTINCT leaves. */
    Selection distinctAmong(long rows, int count, Scratch scratch) {
        return Selection.all(count, scratch)
                .and(firsts == null ? null : Bits.take(firsts.bitmap, rows, count, scratch), scratch);
    }

    private static final class FirstRows {
        private @Nullable Buffer bitmap;

        FirstRows(Block block, List<Expression> values, @Nullable Expression filter) {
            Marks partitions = block.partitions();
            block.once(owner -> {
                bitmap = Bits.filled(block.size(), false, owner);
                try (Scratch scratch = new Scratch(owner.pool())) {
                    Selection passing = block.passing(filter, 0, block.size(), scratch);
                    mark(new Tile(block, values, 0, passing, scratch), partitions, bitmap.address());
                }
            });
        }

        private static void mark(Tile tile, Marks partitions, long bitmap) {
            for (int rank = 0; rank < tile.count; rank++) {
                int row = tile.row(rank);
                boolean first = tile.startsValue(rank)
                        || partitions.before(tile.row(rank - 1) + 1) != partitions.before(row + 1);
                Bits.set(bitmap, row, first);
            }
        }
    }
}
