package dev.gatun.evaluate;

import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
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
    private final boolean isConstant;

    /** The one child that is not constant, or -1. */
    private final int onlyVariable;

    private final Scratch lasting;
    /** Filled anew for each batch. */
    private final List<Column> operands;

    private @Nullable PerDictionary results;

    /** @param accepted the layouts, besides its lane's, in which the step can take a flat operand; null if it takes any form */
    StrictNode(List<Node> children, Step step, @Nullable Predicate<Layout> accepted, boolean pure, Scratch lasting) {
        int[] variables = IntStream.range(0, children.size())
                .filter(index -> !children.get(index).isConstant())
                .toArray();
        this.children = children;
        this.step = step;
        this.accepted = accepted;
        this.pure = pure;
        this.isConstant = pure && variables.length == 0;
        this.onlyVariable = variables.length == 1 ? variables[0] : -1;
        this.lasting = lasting;
        this.operands = new ArrayList<>(children.size());
    }

    @Override
    public boolean isConstant() {
        return isConstant;
    }

    @Override
    public Column evaluate(Frame frame, Selection rows) {
        operands.clear();
        boolean constant = pure;
        for (int index = 0; index < children.size(); index++) {
            Column operand = children.get(index).evaluate(frame, rows);
            operands.add(operand);
            constant &= operand instanceof ConstantColumn;
        }
        if (constant) {
            operands.replaceAll(operand -> ((ConstantColumn) operand).value());
            return new ConstantColumn(applyToAll(operands, 1, frame.scratch), rows.size());
        }
        if (pure && onlyVariable >= 0 && operands.get(onlyVariable) instanceof DictionaryColumn encoded) {
            FlatColumn entries = overEntries(encoded.dictionary(), rows.count(), frame.scratch);
            if (entries != null) {
                return new DictionaryColumn(encoded.codes(), entries);
            }
        }
        for (int index = 0; accepted != null && index < operands.size(); index++) {
            Column operand = operands.get(index);
            if (!(operand instanceof ConstantColumn)
                    && !(operand instanceof FlatColumn flat && accepted.test(flat.layout()))) {
                operands.set(index, children.get(index).flatten(operand, frame, rows));
            }
        }
        // A column function may keep its arguments, to load them later.
        return step.apply(accepted == null ? List.copyOf(operands) : operands, rows, frame.scratch);
    }

    private FlatColumn applyToAll(List<Column> columns, int size, Scratch scratch) {
        Selection all = Selection.all(size, scratch);
        return Flatten.toLane(step.apply(columns, all, scratch), all, scratch);
    }

    private @Nullable FlatColumn overEntries(FlatColumn dictionary, int rows, Scratch scratch) {
        if (results == null) {
            results = new PerDictionary(lasting);
        }
        return results.of(
                dictionary,
                rows,
                memory -> {
                    List<Column> entries = new ArrayList<>();
                    for (Column operand : operands) {
                        if (operand instanceof ConstantColumn constant) {
                            // The results may point into a constant that was computed for this batch.
                            constant.value().retain();
                            entries.add(new ConstantColumn(memory.hold(constant.value()), dictionary.size()));
                        } else {
                            entries.add(dictionary);
                        }
                    }
                    return applyToAll(entries, dictionary.size(), memory);
                },
                scratch);
    }
}
