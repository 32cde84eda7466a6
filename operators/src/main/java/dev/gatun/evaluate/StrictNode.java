package dev.gatun.evaluate;

import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.error.GatunException;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A step whose result is null where an operand is. It is here that encodings are dealt with, once for all steps: a
 * pure step runs once for constants and once per dictionary, and otherwise gets its operands flat.
 */
final class StrictNode implements Node {
    /** The computation. Each operand is flat or constant, and if there are any, at least one is flat. */
    @FunctionalInterface
    interface Step {
        Column apply(List<Column> operands, Selection rows, Scratch scratch);
    }

    private final List<Node> children;
    private final Step step;
    private final @Nullable Predicate<Layout> accepted;
    private final boolean pure;
    /** The one child that is not a literal, or -1. */
    private final int onlyVariable;

    private final Scratch lasting;
    private @Nullable DictionaryResults dictionaryResults;

    /** @param accepted the layouts, besides its lane's, in which the step can take a flat operand; null if it takes any form */
    StrictNode(List<Node> children, Step step, @Nullable Predicate<Layout> accepted, boolean pure, Scratch lasting) {
        int[] variables = IntStream.range(0, children.size())
                .filter(index -> !(children.get(index) instanceof Literal))
                .toArray();
        this.children = children;
        this.step = step;
        this.accepted = accepted;
        this.pure = pure;
        this.onlyVariable = variables.length == 1 ? variables[0] : -1;
        this.lasting = lasting;
    }

    @Override
    public Column evaluate(Frame frame, Selection rows) {
        List<Column> operands = new ArrayList<>(children.size());
        boolean constant = pure;
        for (Node child : children) {
            Column operand = child.evaluate(frame, rows);
            operands.add(operand);
            constant &= operand instanceof ConstantColumn;
        }
        if (constant) {
            operands.replaceAll(operand -> ((ConstantColumn) operand).value());
            return new ConstantColumn(applyToAll(operands, 1, frame.scratch), rows.size());
        }
        if (pure && onlyVariable >= 0 && operands.get(onlyVariable) instanceof DictionaryColumn encoded) {
            FlatColumn entries = dictionaryResults().of(encoded.dictionary(), operands, rows.count());
            if (entries != null) {
                // A shared node may meet another dictionary, and drop these entries, before the batch ends.
                entries.retain();
                return new DictionaryColumn(encoded.codes(), frame.scratch.hold(entries));
            }
        }
        for (int index = 0; accepted != null && index < operands.size(); index++) {
            Column operand = operands.get(index);
            if (!(operand instanceof ConstantColumn)
                    && !(operand instanceof FlatColumn flat && accepted.test(flat.layout()))) {
                operands.set(index, children.get(index).flatten(operand, frame, rows));
            }
        }
        return step.apply(operands, rows, frame.scratch);
    }

    private FlatColumn applyToAll(List<Column> operands, int size, Scratch scratch) {
        Selection all = Selection.all(size, scratch);
        return Flatten.toLane(step.apply(operands, all, scratch), all, scratch);
    }

    private DictionaryResults dictionaryResults() {
        if (dictionaryResults == null) {
            dictionaryResults = lasting.hold(new DictionaryResults());
        }
        return dictionaryResults;
    }

    /** The step's results for the entries of the dictionary last seen. */
    private final class DictionaryResults extends RefCounted {
        private final Scratch memory = new Scratch(lasting.pool());
        private @Nullable FlatColumn dictionary;
        private @Nullable FlatColumn entries;
        private long rowsUntilWorthwhile;

        /** Null while going row by row is cheaper, and if some entry, perhaps of no selected row, fails. */
        @SuppressWarnings("ReferenceEquality")
        @Nullable
        FlatColumn of(FlatColumn current, List<Column> operands, int rows) {
            if (current != dictionary) {
                memory.reset();
                dictionary = current;
                entries = null;
                rowsUntilWorthwhile = current.size();
            }
            if (rowsUntilWorthwhile > 0) {
                rowsUntilWorthwhile -= rows;
                if (rowsUntilWorthwhile <= 0) {
                    entries = tryEntries(current, operands);
                }
            }
            return entries;
        }

        private @Nullable FlatColumn tryEntries(FlatColumn current, List<Column> operands) {
            List<Column> overEntries = new ArrayList<>();
            for (Column operand : operands) {
                overEntries.add(
                        operand instanceof ConstantColumn constant
                                ? new ConstantColumn(constant.value(), current.size())
                                : current);
            }
            try {
                return applyToAll(overEntries, current.size(), memory);
            } catch (GatunException _) {
                memory.reset();
                return null;
            }
        }

        @Override
        protected void free() {
            memory.close();
        }
    }
}
