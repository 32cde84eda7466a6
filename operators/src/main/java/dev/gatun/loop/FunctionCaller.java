package dev.gatun.loop;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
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
    private final @Nullable BulkArithmetic bulk;
    private final BitSet constantArguments = new BitSet();
    private @Nullable Loop denseLoop;
    private @Nullable Loop selectedLoop;
    private boolean failedOnOtherRows;

    /** @param lasting holds the function's state for as long as this is used */
    public FunctionCaller(ScalarFunction function, Scratch lasting) {
        this.function = function;
        this.constants = function.constants().toArray();
        for (int index = 0; index < constants.length; index++) {
            if (constants[index] instanceof PerWorker state) {
                constants[index] = state.create(lasting);
            }
        }
        this.bulk = function.bulk() == null ? null : new BulkArithmetic(function.bulk(), function.resultType());
    }

    /** Whether an argument may come in this layout when it is not its lane's. */
    public boolean accepts(Layout layout) {
        return bulk != null && layout.fitsLong();
    }

    /**
     * The function's values for the rows of {@code selection}, in place. Integers may come out narrow.
     *
     * @param arguments each constant, or flat and in lane form or a layout that this {@linkplain #accepts accepts}
     */
    public FlatColumn call(List<Column> arguments, Selection selection, Scratch scratch) {
        int size = selection.size();
        Buffer validity = null;
        for (int index = 0; index < arguments.size(); index++) {
            Column argument = arguments.get(index);
            if (argument instanceof FlatColumn flat) {
                validity = Bits.bothValid(validity, flat.validity(), size, scratch);
            } else if (((ConstantColumn) argument).isNull()) {
                return Flatten.nulls(function.resultType(), size, scratch);
            }
        }
        Selection defined = selection.and(validity, scratch);
        FlatColumn computed = bulk == null || defined.isSparse()
                ? null
                : bulk.compute(arguments.get(0), arguments.get(1), defined, scratch);
        if (computed == null) {
            return loop(arguments, defined, validity, scratch);
        }
        return validity == null ? computed : computed.withValidity(validity);
    }

    private FlatColumn loop(List<Column> arguments, Selection defined, @Nullable Buffer validity, Scratch scratch) {
        int size = defined.size();
        long[] addresses = new long[arguments.size()];
        List<Retained> strings = new ArrayList<>();
        boolean readsStrings = false;
        for (int index = 0; index < addresses.length; index++) {
            Column argument = arguments.get(index);
            FlatColumn values = argument instanceof ConstantColumn constant
                    ? constant.value()
                    : Flatten.toLane(argument, defined, scratch);
            noteForm(index, argument instanceof ConstantColumn);
            addresses[index] = values.address();
            if (values.layout() == Layout.VIEW) {
                readsStrings = true;
                // A slice of an inline string is itself inline, so only the bytes behind views need keeping.
                strings.add(values.strings());
            }
        }
        FlatColumn result = FlatColumn.allocate(function.resultType(), size, scratch);
        if (result.layout() == Layout.BIT) {
            result.data().fill(0);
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
