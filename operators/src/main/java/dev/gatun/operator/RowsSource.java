package dev.gatun.operator;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/** The rows of a VALUES list: expressions that read no column, each of its column's type. */
public record RowsSource(List<Type> types, List<List<Expression>> cells) implements Source {
    @Override
    public Scan begin(Run run) {
        RowBlock block = new RowBlock() {
            @Override
            public long rows() {
                return cells.size();
            }

            @Override
            public long bytes() {
                return (long) Long.BYTES * types.size() * cells.size();
            }

            @Override
            public Batch read(long offset, int count, Scratch scratch) {
                List<List<Expression>> part = cells.subList((int) offset, (int) offset + count);
                return new Batch(
                        types.size(),
                        Selection.all(count, scratch),
                        (column, _, _) -> load(part, column, scratch),
                        scratch);
            }
        };
        return BlockScan.of(run, List.of(block), () -> {});
    }

    private Column load(List<List<Expression>> part, int column, Scratch scratch) {
        List<Value> values = part.stream()
                .map(row -> ConstantEvaluator.evaluate(row.get(column), scratch.pool()))
                .toList();
        return Values.toColumn(types.get(column), values, scratch);
    }
}
