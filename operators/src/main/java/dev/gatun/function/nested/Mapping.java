package dev.gatun.function.nested;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions that keep a nested value's shape and compute on what is inside it, as casts do. */
public final class Mapping {
    private Mapping() {}

    /**
     * @param element over the old element
     * @param checks whether the lists must be held to {@code type}'s fixed size, or the maps to the rules for keys
     * @param orNull whether one that fails those checks becomes null
     */
    public record OfElements(String name, CollectionType type, Expression element, boolean checks, boolean orNull)
            implements ColumnFunction {
        @Override
        public boolean canFail() {
            return (checks && !orNull) || element.canFail();
        }

        @Override
        public List<Expression> inner() {
            return List.of(element);
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            ListColumn lists = Nested.openList(arguments.getFirst(), rows, scratch);
            if (checks && type instanceof ListType list) {
                lists = ofSize(list.fixedSize(), lists, rows, scratch);
            }
            Batch elements = Batch.of(List.of(lists.child()), lists.elements(rows, scratch), scratch);
            ListColumn result = lists.withChild(type, computed(inner.apply(elements), 0, element.type(), scratch));
            return checks && type instanceof MapType ? MapKeys.checked(result, rows, orNull, scratch) : result;
        }

        private ListColumn ofSize(int size, ListColumn lists, Selection rows, Scratch scratch) {
            Selection defined = rows.and(lists.validity(), scratch);
            Buffer fitting = Bits.filled(rows.size(), false, scratch);
            long numbers = defined.rows();
            for (int i = 0; i < defined.count(); i++) {
                int row = Selection.row(numbers, i);
                if (lists.length(row) != size && !orNull) {
                    throw new GatunException(
                            ErrorCode.CONVERSION, "cannot cast a list of length " + lists.length(row) + " to " + type);
                }
                Bits.set(fitting.address(), row, lists.length(row) == size);
            }
            return lists.withValidity(fitting);
        }
    }

    /** @param inner the new fields, over the old ones. Each is computed only if it is asked for */
    public record OfFields(String name, StructType type, List<Expression> inner) implements ColumnFunction {
        @Override
        public boolean canFail() {
            return inner.stream().anyMatch(Expression::canFail);
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> compiled, Scratch scratch) {
            StructColumn old = Nested.openStruct(arguments.getFirst(), rows, scratch);
            Selection defined = rows.and(old.validity(), scratch);
            Batch fields = compiled.apply(
                    new Batch(old.type().fields().size(), defined, (index, _, _) -> old.child(index), scratch));
            return new StructColumn(
                    type,
                    rows.size(),
                    old.validity(),
                    index -> computed(fields, index, inner.get(index).type(), scratch));
        }
    }

    /** Expressions are never computed for no rows. */
    private static Column computed(Batch results, int index, Type type, Scratch scratch) {
        return results.selection().isEmpty() ? Flatten.nulls(type, results.size(), scratch) : results.column(index);
    }
}
