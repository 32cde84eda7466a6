package dev.gatun.host;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.Statistics;
import dev.gatun.type.Field;
import dev.gatun.type.Schema;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;

/** A table whose values are in the host program's arrays. Workers read them in place, and only the columns asked for. */
public final class ArrayTable implements HostTable {
    /** @param code from {@link #reading}, for this array's class */
    public record Values(String name, Object array, RowCode code) {}

    record Slice(Object array, int offset) {
        int index(int row) {
            return offset + row;
        }
    }

    private final String name;
    private final int rows;
    private final List<Values> values;
    private final Schema schema;

    public ArrayTable(String name, int rows, List<Values> values) {
        this.name = name;
        this.rows = rows;
        this.values = values;
        this.schema = new Schema(values.stream()
                .map(column -> new Field(column.name, column.code.resultType()))
                .toList());
    }

    /** @param element takes an array and an index */
    public static RowCode reading(MethodHandle element, Codec codec) {
        MethodType type = element.type();
        MethodHandle array =
                RowCode.find(Slice.class, "array").asType(MethodType.methodType(type.parameterType(0), Slice.class));
        MethodHandle apart = MethodHandles.collectArguments(
                MethodHandles.filterArguments(element, 0, array), 1, RowCode.find(Slice.class, "index"));
        MethodHandle body = MethodHandles.permuteArguments(apart, type.changeParameterType(0, Slice.class), 0, 0, 1);
        return new RowCode(body, List.of(), codec, false);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Source scan(List<Integer> columns) {
        Block block = new Block(rows, columns.stream().map(values::get).toList());
        return run -> BlockScan.of(run, List.of(block), () -> {});
    }

    @Override
    public Optional<Statistics> statistics() {
        return Optional.of(new HostTable.Size(rows));
    }

    @Override
    public String toString() {
        return name;
    }

    private record Block(long rows, List<Values> columns) implements RowBlock {
        @Override
        public long bytes() {
            return rows * Views.BYTES * Math.max(1, columns.size());
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            Batch.Loader loader = (index, selected, owner) -> {
                Values column = columns.get(index);
                return column.code.apply(
                        "column \"" + column.name + "\"",
                        new Slice(column.array, (int) offset),
                        List.of(),
                        selected,
                        owner);
            };
            return new Batch(columns.size(), Selection.all(count, scratch), loader, scratch);
        }
    }
}
