package dev.gatun.function.list;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.Set;

/**
 * The functions that compute an expression once, over the elements of all the lists. Its columns are the element, its
 * position, and then the arguments that follow the list, each repeated for its row's elements.
 */
public final class PerElement {
    /** The columns before the first of those arguments. */
    public static final int PARAMETERS = 2;

    private PerElement() {}

    /** @param arguments the list, and what {@code body} reads of its row */
    public static Expression transform(String name, Expression body, List<Expression> arguments) {
        return call(name, new ListType(body.type()), PerElement::transformed, body, arguments);
    }

    /** @param arguments as for {@link #transform} */
    public static Expression filter(String name, Expression condition, List<Expression> arguments) {
        Type element = ((CollectionType) arguments.getFirst().type()).element();
        return call(name, new ListType(element), PerElement::filtered, condition, arguments);
    }

    private static Expression call(
            String name, Type type, ListCall.Kernel kernel, Expression body, List<Expression> arguments) {
        Set<ListCall.Trait> traits = arguments.size() > 1 ? Set.of(ListCall.Trait.SEES_NULLS) : Set.of();
        return new Expression.ColumnCall(new ListCall(name, type, kernel, traits, List.of(body)), arguments);
    }

    private static Column transformed(Operands call) {
        ListColumn lists = Nested.openList(call.columns().getFirst(), call.rows(), call.scratch());
        ListType type = (ListType) call.type();
        Batch results = compute(call, lists);
        return lists.withChild(
                type,
                results.selection().isEmpty()
                        ? Flatten.nulls(type.element(), results.size(), call.scratch())
                        : results.column(0));
    }

    private static Column filtered(Operands call) {
        Scratch scratch = call.scratch();
        ListColumn lists = Nested.openList(call.columns().getFirst(), call.rows(), scratch);
        Batch results = compute(call, lists);
        Selection kept = results.selection();
        if (!kept.isEmpty()) {
            kept = kept.and(results.flat(0).data(), scratch).and(results.flat(0).validity(), scratch);
        }
        Buffer offsets = scratch.allocate(4L * lists.size() + 4);
        long numbers = kept.rows();
        for (int row = 0, before = 0; row <= lists.size(); row++) {
            int start = lists.start(row);
            while (before < kept.count() && Selection.row(numbers, before) < start) {
                before++;
            }
            Raw.putInt(offsets.address() + 4L * row, before);
        }
        Column child = OpenLists.pick(lists.child(), numbers, Selection.all(kept.count(), scratch), scratch);
        return new ListColumn((ListType) call.type(), lists.size(), offsets, lists.validity(), child);
    }

    private static Batch compute(Operands call, ListColumn lists) {
        Scratch scratch = call.scratch();
        List<Column> columns = call.columns();
        Selection defined = call.defined(lists.validity());
        Batch.Loader loader = (column, _, _) -> switch (column) {
            case 0 -> lists.child();
            case 1 -> positions(lists, scratch);
            default -> lists.repeat(columns.get(column - 1), defined, scratch);
        };
        return call.inner().apply(new Batch(columns.size() + 1, lists.elements(defined, scratch), loader, scratch));
    }

    /** Each element's position in its list, from 1. */
    static FlatColumn positions(ListColumn lists, Scratch scratch) {
        FlatColumn positions =
                FlatColumn.allocate(PrimitiveType.BIGINT, lists.child().size(), scratch);
        for (int row = 0; row < lists.size(); row++) {
            long to = positions.address(lists.start(row));
            for (int index = 0, length = lists.length(row); index != length; index++) {
                Raw.putLong(to + 8L * index, index + 1);
            }
        }
        return positions;
    }
}
