package dev.gatun.evaluate;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column put together from branches that each give some of its rows, for CASE and COALESCE. */
final class Branches {
    private final Scratch scratch;
    private final FlatColumn result;
    private final List<Retained> strings = new ArrayList<>();
    private Buffer data;
    private @Nullable Buffer nulls;

    private Branches(Type type, int size, Scratch scratch) {
        this.scratch = scratch;
        this.result = FlatColumn.allocate(type, size, scratch);
        this.data = result.data();
    }

    /** @param children the conditions, then their results, then the result otherwise */
    record Case(Type type, List<Node> children) implements Node {
        @Override
        public Column evaluate(Frame frame, Selection rows) {
            int conditions = children.size() / 2;
            Branches branches = new Branches(type, rows.size(), frame.scratch);
            Selection left = rows;
            for (int index = 0; !left.isEmpty(); index++) {
                Selection taken = index < conditions ? children.get(index).select(frame, left) : left;
                if (!taken.isEmpty()) {
                    Node branch = children.get(conditions + index);
                    Column values = branch.evaluate(frame, taken);
                    if (taken.count() == rows.count()) {
                        return values;
                    }
                    branches.put(
                            values instanceof ConstantColumn ? values : branch.flatten(values, frame, taken), taken);
                    left = left.andNot(taken.bitmap(), frame.scratch);
                }
            }
            return branches.finish();
        }
    }

    record Coalesce(Type type, List<Node> children) implements Node {
        @Override
        public Column evaluate(Frame frame, Selection rows) {
            Branches branches = new Branches(type, rows.size(), frame.scratch);
            Selection left = rows;
            for (int index = 0; !left.isEmpty(); index++) {
                Column values = children.get(index).evaluate(frame, left);
                Selection taken = left;
                if (!(values instanceof ConstantColumn constant && !constant.isNull())) {
                    FlatColumn flat = children.get(index).flatten(values, frame, left);
                    taken = index == children.size() - 1 ? left : left.and(flat.validity(), frame.scratch);
                    values = flat;
                }
                if (taken.count() == rows.count()) {
                    return values;
                }
                branches.put(values, taken);
                left = left.andNot(taken.bitmap(), frame.scratch);
            }
            return branches.finish();
        }
    }

    /** Takes {@code rows} from a column that is constant, or flat and in lane form. */
    private void put(Column values, Selection rows) {
        if (values instanceof ConstantColumn constant && constant.isNull()) {
            addNulls(rows.bitmap());
        } else if (values instanceof ConstantColumn constant && result.layout() != Layout.BIT) {
            copy(constant.value(), true, rows);
        } else {
            FlatColumn flat = Flatten.toLane(values, rows, scratch);
            copy(flat, false, rows);
            if (flat.validity() != null) {
                addNulls(Bits.andNot(rows.bitmap(), flat.validity(), rows.size(), scratch));
            }
        }
    }

    private void copy(FlatColumn from, boolean constant, Selection rows) {
        int width = result.layout().width();
        strings.add(from.strings());
        if (width == 0) {
            Buffer kept = Bits.andNot(data, rows.bitmap(), rows.size(), scratch);
            data = Bits.or(kept, Bits.and(from.data(), rows.bitmap(), rows.size(), scratch), rows.size(), scratch);
        } else {
            Flatten.copyRows(width, from.address(), constant, rows, data.address());
        }
    }

    private void addNulls(Buffer more) {
        nulls = nulls == null ? more : Bits.or(nulls, more, result.size(), scratch);
    }

    private FlatColumn finish() {
        Buffer validity = nulls == null ? null : Bits.not(nulls, result.size(), scratch);
        return new FlatColumn(result.type(), result.layout(), result.size(), data, validity, Retained.all(strings));
    }
}
