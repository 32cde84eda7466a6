package dev.gatun.csv;

import dev.gatun.csv.value.DateOrder;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * How one file spells one column.
 *
 * @param declared whether the user gave the type. Values are then cast to it; an inferred type must hold them exactly
 * @param trim whether spaces around text without quotes are dropped
 * @param doubt why its values cannot be read as anything but text without an option
 */
record ColumnSpec(
        String name,
        Type type,
        boolean declared,
        boolean trim,
        Numbers numbers,
        DateOrder order,
        @Nullable String doubt) {
    /**
     * @param point the decimal separator
     * @param grouped whether thousands may be set apart
     * @param floatDigits how many digits a fraction may have unchecked: more than a DOUBLE is sure to keep where the
     *     column was plainly printed from one
     */
    record Numbers(int point, boolean grouped, int floatDigits) {}

    /** The option that gives the column a type. */
    static String typesOption(String name, Object type) {
        return "types => {" + literal(name) + ": '" + type + "'}";
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
