package dev.gatun.table;

import dev.gatun.pipeline.Source;
import dev.gatun.scan.ScanFilter;
import dev.gatun.scan.TableSource;
import dev.gatun.store.NumberedBlock;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import java.util.ArrayList;
import java.util.List;

/** A version's rows with one more column, which tells a DELETE where each is stored. */
public record NumberedRows(TableVersion version) implements TableSource {
    private static final String COLUMN = "#row number";

    @Override
    public Schema schema() {
        List<Field> fields = new ArrayList<>(version.schema().fields());
        fields.add(new Field(COLUMN, PrimitiveType.BIGINT));
        return new Schema(fields);
    }

    @Override
    public Source scan(List<Integer> columns) {
        return scan(columns, List.of());
    }

    @Override
    public Source scan(List<Integer> columns, List<ScanFilter> filters) {
        int numberAt = columns.indexOf(version.schema().size());
        if (numberAt < 0) {
            return version.scan(columns, filters);
        }
        List<Integer> stored = new ArrayList<>(columns);
        stored.remove(/* index */ numberAt);
        List<ScanFilter> onStored = filters.stream()
                .filter(filter -> filter.column() != numberAt)
                .map(filter -> new ScanFilter(
                        NumberedBlock.storedAt(filter.column(), numberAt), filter.range(), filter.hint()))
                .toList();
        return version.scan(stored, onStored, (block, chunk) -> new NumberedBlock(block, chunk, numberAt));
    }

    @Override
    public String toString() {
        return version.toString();
    }
}
