package dev.gatun.dataset;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.FileErrors;
import dev.gatun.file.ReadFormat;
import dev.gatun.file.ScanRequest;
import dev.gatun.file.Split;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where one file has each column of a {@link Pass}, and the step from its batches to the dataset's. */
final class FileColumns {
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final Pass pass;
    private final DataFile file;
    private final List<Integer> columns = new ArrayList<>();
    private final List<Type> types = new ArrayList<>();

    /** For each of the pass's columns its place in the file's batches, or -1. */
    private final int[] places;

    FileColumns(Pass pass, DataFile file, Schema own) {
        this.pass = pass;
        this.file = file;
        this.places = new int[pass.columns().size()];
        ReadFormat format = pass.dataset().reading().format();
        List<String> wanted = Columns.keys(pass.dataset().fileFields());
        Map<String, Integer> present = new HashMap<>();
        Columns.keys(own.fields()).forEach(key -> present.put(key, present.size()));
        for (int index = 0; index < places.length; index++) {
            int column = pass.columns().get(index);
            Integer found = column < wanted.size() ? present.get(wanted.get(column)) : null;
            places[index] = found == null ? -1 : columns.size();
            if (found != null) {
                Type stored = own.field(found).type();
                if (!Columns.unite(format, type(index), stored).equals(Optional.of(type(index)))) {
                    throw columnsChanged();
                }
                columns.add(found);
                types.add(format.isText() ? type(index) : stored);
            }
        }
    }

    static GatunException columnsChanged() {
        return new GatunException(ErrorCode.IO, "the file's columns have changed since the query was planned");
    }

    ScanRequest request() {
        List<ScanRequest.Filter> filters = pass.filters().stream()
                .filter(filter -> isAsStored(filter.column()))
                .map(filter -> new ScanRequest.Filter(places[filter.column()], filter.range()))
                .toList();
        return new ScanRequest(columns, types, filters, pass.columns().stream().anyMatch(this::isRowNumber), pass);
    }

    Batch adapt(Batch stored, Split split, Scratch scratch) {
        Batch.Loader loader = new Batch.Loader() {
            @Override
            public Column load(int index, Selection rows, Scratch owner) {
                stored.narrow(rows);
                try {
                    return places[index] < 0 ? supply(index, split, rows.size(), owner) : read(index, stored, owner);
                } catch (RuntimeException failure) {
                    throw FileErrors.reading(file.name(), failure);
                }
            }

            @Override
            public FlatColumn flatten(int index, Column loaded, Selection rows, Scratch owner) {
                stored.narrow(rows);
                try {
                    return isAsStored(index) ? stored.flat(places[index]) : Flatten.toLane(loaded, rows, owner);
                } catch (RuntimeException failure) {
                    throw FileErrors.reading(file.name(), failure);
                }
            }
        };
        return new Batch(places.length, stored.selection(), loader, scratch);
    }

    private Column read(int index, Batch stored, Scratch scratch) {
        int place = places[index];
        if (isAsStored(index)) {
            return stored.column(place);
        }
        try {
            if (types.get(place) == PrimitiveType.BIGINT && type(index) == PrimitiveType.DOUBLE) {
                checkExact(stored.flat(place), stored.selection());
            }
            Casts casts = pass.dataset().reading().casts();
            return casts.cast(stored.column(place), type(index), stored.selection(), scratch);
        } catch (GatunException failure) {
            throw FileErrors.reading(file.name() + ", column \"" + field(index).name() + "\"", failure);
        }
    }

    private Column supply(int index, Split split, int size, Scratch scratch) {
        int column = pass.columns().get(index);
        if (isRowNumber(column)) {
            FlatColumn numbers = FlatColumn.allocate(PrimitiveType.BIGINT, size, scratch);
            long first = split.firstRow();
            for (int row = 0; row < size; row++) {
                Raw.putLong(numbers.address() + 8L * row, first + row);
            }
            return numbers;
        }
        return new ConstantColumn(
                pass.dataset().isFromPath(column)
                        ? Values.toColumn(type(index), List.of(pass.dataset().constant(file, column)), scratch)
                        : Flatten.nulls(type(index), 1, scratch),
                size);
    }

    private static void checkExact(FlatColumn integers, Selection selection) {
        long rows = selection.rows();
        for (int index = 0; index < selection.count(); index++) {
            int row = Selection.row(rows, index);
            long value = Raw.getLong(integers.address(row));
            boolean large = value > EXACT_IN_DOUBLE || value < -EXACT_IN_DOUBLE;
            if (large && !integers.isNull(row) && (value == Long.MAX_VALUE || (long) (double) value != value)) {
                throw new GatunException(
                        ErrorCode.CONVERSION,
                        "another file makes it a DOUBLE, which cannot hold " + value + " exactly");
            }
        }
    }

    private boolean isAsStored(int index) {
        return places[index] >= 0 && types.get(places[index]).equals(type(index));
    }

    private boolean isRowNumber(int column) {
        return pass.dataset().reading().options().rowNumbers()
                && column == pass.dataset().schema().size() - 1;
    }

    private Field field(int index) {
        return pass.dataset().schema().field(pass.columns().get(index));
    }

    private Type type(int index) {
        return field(index).type();
    }
}
