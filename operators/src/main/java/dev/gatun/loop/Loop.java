package dev.gatun.loop;

import dev.gatun.column.Output;

/** A generated loop around one function. Public only so that generated classes can implement it. */
public interface Loop {
    /**
     * @param arguments the address of each argument's values, or of its one value if it is constant
     * @param rows the row numbers to visit; unused by a dense loop, which visits the first {@code count}
     * @param result the address of the result's values, zeroed if they are bits
     */
    void run(Object[] constants, long[] arguments, long rows, int count, long result, Output output);
}
