package dev.gatun.evaluate;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled expression. The rows that it is given are never empty, and are among the batch's selection. */
interface Node {
    /** A column of the batch's size, defined for {@code rows}. */
    Column evaluate(Frame frame, Selection rows);

    /** Whether it gives the same {@link ConstantColumn} for every batch. */
    default boolean isConstant() {
        return false;
    }

    /** What {@link #evaluate} gave, flat and in lane form. */
    default FlatColumn flatten(Column evaluated, Frame frame, Selection rows) {
        return Flatten.toLane(evaluated, rows, frame.scratch);
    }

    default FlatColumn evaluateFlat(Frame frame, Selection rows) {
        return flatten(evaluate(frame, rows), frame, rows);
    }

    /** For a condition: the rows where it is true. */
    default Selection select(Frame frame, Selection rows) {
        return whereTrue(evaluateFlat(frame, rows), rows, frame);
    }

    static Selection whereTrue(FlatColumn truth, Selection rows, Frame frame) {
        return rows.and(Bits.bothValid(truth.data(), truth.validity(), rows.size(), frame.scratch), frame.scratch);
    }

    record Input(int column) implements Node {
        @Override
        public Column evaluate(Frame frame, Selection rows) {
            return frame.batch.column(column);
        }

        @Override
        public FlatColumn flatten(Column evaluated, Frame frame, Selection rows) {
            return frame.batch.flat(column);
        }
    }

    final class Literal implements Node {
        private ConstantColumn column;

        Literal(FlatColumn value) {
            this.column = new ConstantColumn(value, 1);
        }

        @Override
        public boolean isConstant() {
            return true;
        }

        @Override
        public Column evaluate(Frame frame, Selection rows) {
            if (column.size() != rows.size()) {
                column = new ConstantColumn(column.value(), rows.size());
            }
            return column;
        }
    }

    record IsNull(Node operand) implements Node {
        @Override
        public Column evaluate(Frame frame, Selection rows) {
            Column column = operand.evaluate(frame, rows);
            Buffer validity =
                    Nested.validity(Nested.hasValidity(column) ? column : operand.flatten(column, frame, rows));
            Buffer nulls = validity == null
                    ? Bits.filled(rows.size(), false, frame.scratch)
                    : Bits.not(validity, rows.size(), frame.scratch);
            return booleans(nulls, null, rows.size());
        }
    }

    /** A step that takes operands of any form, and may give a value where one is null. */
    record Lenient(List<Node> children, StrictNode.Step step) implements Node {
        @Override
        public boolean isConstant() {
            return children.stream().allMatch(Node::isConstant);
        }

        @Override
        public Column evaluate(Frame frame, Selection rows) {
            List<Column> operands = new ArrayList<>();
            for (Node child : children) {
                operands.add(child.evaluate(frame, rows));
            }
            if (!operands.stream().allMatch(ConstantColumn.class::isInstance)) {
                return step.apply(operands, rows, frame.scratch);
            }
            operands.replaceAll(operand -> ((ConstantColumn) operand).value());
            Selection one = Selection.all(1, frame.scratch);
            return new ConstantColumn(
                    Flatten.toLane(step.apply(operands, one, frame.scratch), one, frame.scratch), rows.size());
        }
    }

    /** A node that stands in several places. */
    final class Shared implements Node {
        private final Node node;
        private @Nullable Frame computedFor;
        private @Nullable Column column;

        Shared(Node node) {
            this.node = node;
        }

        @Override
        public Column evaluate(Frame frame, Selection rows) {
            if (frame.equals(computedFor)) {
                return requireNonNull(column);
            }
            Column result = node.evaluate(frame, rows);
            // Values for only some rows, as in a branch of a CASE, are of no use elsewhere.
            if (rows.count() == frame.batch.selection().count()) {
                computedFor = frame;
                column = result;
            }
            return result;
        }
    }

    static FlatColumn booleans(Buffer bits, @Nullable Buffer validity, int size) {
        return new FlatColumn(PrimitiveType.BOOLEAN, Layout.BIT, size, bits, validity);
    }
}
