package dev.gatun.function.list;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One batch's arguments to a {@link ListCall}, and the forms in which its kernel may want them.
 *
 * @param type of the result
 */
public record Operands(
        String name, Type type, List<Column> columns, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
    OpenLists lists(int index) {
        return OpenLists.of(columns.get(index), rows, scratch);
    }

    List<OpenLists> allLists() {
        return IntStream.range(0, columns.size()).mapToObj(this::lists).toList();
    }

    FlatColumn flat(int index) {
        return Flatten.toLane(columns.get(index), rows, scratch);
    }

    /** The elements in lane form. */
    FlatColumn values(OpenLists lists) {
        return Flatten.toLane(lists.child(), lists.elements(rows, scratch), scratch);
    }

    /** The elements in the form in which they are compared. */
    FlatColumn keys(OpenLists lists) {
        return keys(lists.child(), lists.elements(rows, scratch));
    }

    FlatColumn keys(Column column, Selection defined) {
        return Normal.ofWide(Flatten.toLane(column, defined, scratch), defined, scratch);
    }

    /** The rows that all the validities have. */
    Selection defined(@Nullable Buffer... validities) {
        Selection defined = rows;
        for (Buffer validity : validities) {
            defined = defined.and(validity, scratch);
        }
        return defined;
    }

    /** A result that is not a list, of which {@code compute} gives each of the rows {@code defined}. */
    FlatColumn scalars(Selection defined, ObjIntConsumer<Output> compute) {
        Output out = new Output(FlatColumn.allocate(type, rows.size(), scratch), scratch);
        long numbers = defined.rows();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            out.moveTo(row);
            compute.accept(out, row);
        }
        return out.finish(validity(defined), List.of());
    }

    /** That of a result which is null outside {@code defined}. */
    @Nullable
    Buffer validity(Selection defined) {
        return defined.count() == rows.count() ? null : defined.bitmap();
    }

    GatunException invalid(String fault) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, name + " " + fault);
    }
}
