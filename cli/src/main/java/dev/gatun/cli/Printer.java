package dev.gatun.cli;

import dev.gatun.RowCursor;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.io.IOException;

/** Writes one result in a text format. */
interface Printer {
    void begin() throws IOException;

    /** Writes the cursor's row, whose columns have all been cast to VARCHAR. */
    void row(RowCursor row) throws IOException;

    void end() throws IOException;

    static boolean isNumber(Type type) {
        return type instanceof DecimalType
                || type == PrimitiveType.FLOAT
                || type == PrimitiveType.DOUBLE
                || (type instanceof PrimitiveType primitive && primitive.isInteger());
    }
}
