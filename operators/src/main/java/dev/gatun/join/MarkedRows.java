package dev.gatun.join;

import dev.gatun.column.Batch;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.join.index.JoinTable;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import java.util.List;

/** The right rows that probes have matched, or have not, with nulls for the left columns if the join gives those. */
record MarkedRows(Join join) implements Source {
    @Override
    public List<Pipeline<?>> waitsFor() {
        return join.waitsFor();
    }

    @Override
    public Scan begin(Run run) {
        return BlockScan.of(run, List.of(new Block(join, join.table(run))), () -> {});
    }

    private record Block(Join join, JoinTable table) implements RowBlock {
        @Override
        public long rows() {
            return table.size();
        }

        @Override
        public long bytes() {
            return Long.BYTES * rows();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            int start = (int) offset;
            Selection rows = table.marks().select(start, count, join.kind == JoinKind.RIGHT_SEMI, scratch);
            int padding = join.kind.givesLeftColumns() ? join.leftTypes.size() : 0;
            Batch.Loader loader = (column, _, _) -> column < padding
                    ? new ConstantColumn(Flatten.nulls(join.leftTypes.get(column), 1, scratch), count)
                    : table.column(column - padding).slice(start, count, scratch);
            return new Batch(padding + join.rightTypes.size(), rows, loader, scratch);
        }
    }
}
