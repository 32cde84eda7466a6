package dev.gatun.window;

import dev.gatun.column.Column;

/** One call over one prepared block. Any thread may ask for any slice. */
public interface Computation {
    Column compute(Slice slice);
}
