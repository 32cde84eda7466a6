package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.key.SortKey;
import dev.gatun.type.Type;
import java.util.List;

/**
 * Where an accumulator finds its input in a batch, and its state in a group's row.
 *
 * @param types of all the batch's columns
 * @param arguments the columns that hold the arguments
 * @param order how the rows are ordered. The last key stands for their position: see {@link #position}
 */
public record Place(int offset, List<Type> types, List<Integer> arguments, List<SortKey> order) {
    public List<Type> argumentTypes() {
        return arguments.stream().map(types::get).toList();
    }

    public Accumulators.Position position(Batch batch) {
        return Accumulators.Position.of((FlatColumn) batch.column(batch.width() - 1));
    }
}
