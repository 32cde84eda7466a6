package dev.gatun.loop;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Arithmetic;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies one function to columns, through the generated loop that fits them. For one thread. */
public final class FunctionCaller {
    private final ScalarFunction function;
    private final Object[] constants;
    private final BitSet constantArguments = new BitSet();
    private @Nullable Loop denseLoop;
    private @Nullable Loop selectedLoop;
    private boolean failedOnOtherRows;

    public FunctionCaller(ScalarFunction function) {
        this.function = function;
        this.constants = function.constants().toArray();
    }

    /**
     * The function's values for the rows of {@code selection}, in place.
     *
     * @param arguments each constant, or flat and in lane form
     */
    public FlatColumn call(List<Column> arguments, Selection selection, Scratch scratch) {
        int size = selection.size();
        long[] addresses = new long[arguments.size()];
        List<Retained> strings = new ArrayList<>();
        Buffer validity = null;
        boolean readsStrings = false;
        for (int index = 0; index < addresses.length; index++) {
            Column argument = arguments.get(index);
            FlatColumn values = argument instanceof ConstantColumn constant ? constant.value() : (FlatColumn) argument;
            if (argument instanceof FlatColumn) {
                validity = Bits.bothValid(validity, values.validity(), size, scratch);
            } else if (values.isNull(0)) {
                return Flatten.nulls(function.resultType(), size, scratch);
            }
            noteForm(index, argument instanceof ConstantColumn);
            addresses[index] = values.address();
            if (values.layout() == Layout.VIEW) {
                readsStrings = true;
                // A slice of an inline string is itself inline, so only the bytes behind views need keeping.
                strings.add(values.strings());
            }
        }
        Selection defined = selection.and(validity, scratch);
        FlatColumn result = FlatColumn.allocate(function.resultType(), size, scratch);
        if (result.layout() == Layout.BIT) {
            result.data().fill(0);
        }
        if (function.bulk() != null
                && !defined.isSparse()
                && computeInBulk(function.bulk(), arguments, result, scratch)) {
            return result.withValidity(validity);
        }
        Output output = new Output(result, scratch);
        boolean nearlyAll = defined.count() > size - (size >>> 2);
        boolean takesAnyBits = !function.isVolatile() && !readsStrings && result.layout() != Layout.VIEW;
        if (defined.isAll() || (nearlyAll && takesAnyBits && !failedOnOtherRows)) {
            denseLoop = denseLoop != null ? denseLoop : loopFor(arguments, true);
            try {
                denseLoop.run(constants, addresses, 0, size, result.address(), output);
                return output.finish(validity, strings);
            } catch (RuntimeException failure) {
                if (defined.isAll()) {
                    throw failure;
                }
                // It may have been a row that does not count. If not, the selected loop fails too.
                failedOnOtherRows = true;
            }
        }
        selectedLoop = selectedLoop != null ? selectedLoop : loopFor(arguments, false);
        selectedLoop.run(constants, addresses, defined.rows(), defined.count(), result.address(), output);
        return output.finish(validity, strings);
    }

    /** Returns whether the results are right. */
    private static boolean computeInBulk(
            ScalarFunction.Bulk bulk, List<Column> arguments, FlatColumn result, Scratch scratch) {
        int width = result.layout().width();
        Arithmetic.Operand left = operand(arguments.get(0), width, scratch);
        Arithmetic.Operand right = operand(arguments.get(1), width, scratch);
        if (result.layout().fitsLong()) {
            return Kernels.compute(width, bulk.operation(), left, right, result.size(), result.address())
                    <= bulk.safeBits();
        }
        Kernels.floatsCompute(width, bulk.operation(), left, right, result.size(), result.address());
        return true;
    }

    private static Arithmetic.Operand operand(Column argument, int width, Scratch scratch) {
        if (!(argument instanceof ConstantColumn constant)) {
            return new Arithmetic.Operand(((FlatColumn) argument).address(), false);
        }
        long copies = scratch.allocate(Arithmetic.Operand.CONSTANT_BYTES).address();
        Selection lanes = Selection.all(Arithmetic.Operand.CONSTANT_BYTES / width, scratch);
        Flatten.copyRows(width, constant.value().address(), true, lanes, copies);
        return new Arithmetic.Operand(copies, true);
    }

    private void noteForm(int argument, boolean constant) {
        if (constantArguments.get(argument) != constant) {
            constantArguments.set(argument, constant);
            denseLoop = null;
            selectedLoop = null;
        }
    }

    private Loop loopFor(List<Column> arguments, boolean dense) {
        List<LoopShape.Operand> operands = arguments.stream()
                .map(argument -> new LoopShape.Operand(argument.type().lane(), argument instanceof ConstantColumn))
                .toList();
        return LoopGenerator.loopFor(new LoopShape(
                function.method(),
                constants.length,
                operands,
                function.resultType().lane(),
                dense));
    }
}
