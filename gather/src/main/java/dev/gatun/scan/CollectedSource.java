package dev.gatun.scan;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Collected;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.util.List;

/** Some columns of the rows that a pipeline has collected, in their order. Any number of these may read one pipeline. */
public record CollectedSource(Pipeline<Collected> input, List<Integer> columns) implements Source {
    @Override
    public List<Pipeline<?>> waitsFor() {
        return List.of(input);
    }

    @Override
    public Scan begin(Run run) {
        List<Block> blocks = run.product(input, Collected::inOrder).pieces().stream()
                .map(piece -> new Block(piece, columns))
                .toList();
        return BlockScan.of(run, blocks, () -> {});
    }

    private record Block(Collected.Piece piece, List<Integer> columns) implements RowBlock {
        @Override
        public long rows() {
            return piece.count();
        }

        @Override
        public long bytes() {
            return piece.batch().bytes() * piece.count() / piece.batch().size();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            return piece.batch().lend(columns, piece.offset() + (int) offset, count, scratch);
        }
    }
}
