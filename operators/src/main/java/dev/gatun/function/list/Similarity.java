package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.OpenLists;
import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;

/** The measures of two lists of FLOAT or of DOUBLE. Sums are rounded to the elements' type at each step. */
public enum Similarity implements ListCall.Kernel {
    DOT_PRODUCT,
    NEGATIVE_DOT_PRODUCT,
    DISTANCE,
    COSINE_SIMILARITY,
    COSINE_DISTANCE;

    @Override
    public Column apply(Operands call) {
        OpenLists left = call.lists(0);
        OpenLists right = call.lists(1);
        FlatColumn lefts = call.values(left);
        FlatColumn rights = call.values(right);
        boolean single = call.type() == PrimitiveType.FLOAT;
        return call.scalars(call.defined(left.validity(), right.validity()), (out, row) -> {
            int length = left.length(row);
            if (length != right.length(row)) {
                throw call.invalid("takes lists of one length, not %d and %d".formatted(length, right.length(row)));
            }
            long first = start(call, lefts, left.start(row), length);
            long second = start(call, rights, right.start(row), length);
            if (this == DISTANCE) {
                out.floating(Math.sqrt(sum(single, true, first, second, length)));
            } else if (this == DOT_PRODUCT || this == NEGATIVE_DOT_PRODUCT) {
                double product = sum(single, false, first, second, length);
                out.floating(this == DOT_PRODUCT ? product : -product);
            } else if (length == 0) {
                out.setNull();
            } else {
                double cosine =
                        Math.clamp(single ? floatCosine(first, second, length) : cosine(first, second, length), -1, 1);
                out.floating(this == COSINE_SIMILARITY ? cosine : 1 - cosine);
            }
        });
    }

    private static long start(Operands call, FlatColumn values, int start, int length) {
        for (int element = start; values.validity() != null && element < start + length; element++) {
            if (values.isNull(element)) {
                throw call.invalid("cannot take a list with a NULL in it");
            }
        }
        return values.address(start);
    }

    /** Of the products of the pairs, or of the squares of their differences. */
    private static double sum(boolean single, boolean ofDifferences, long left, long right, int length) {
        if (single) {
            float sum = 0;
            for (int i = 0; i < length; i++) {
                float x = Raw.getFloat(left + 4L * i);
                float y = Raw.getFloat(right + 4L * i);
                sum += ofDifferences ? (x - y) * (x - y) : x * y;
            }
            return sum;
        }
        double sum = 0;
        for (int i = 0; i < length; i++) {
            double x = Raw.getDouble(left + 8L * i);
            double y = Raw.getDouble(right + 8L * i);
            sum += ofDifferences ? (x - y) * (x - y) : x * y;
        }
        return sum;
    }

    private static double floatCosine(long left, long right, int length) {
        float product = 0;
        float leftSquares = 0;
        float rightSquares = 0;
        for (int i = 0; i < length; i++) {
            float x = Raw.getFloat(left + 4L * i);
            float y = Raw.getFloat(right + 4L * i);
            product += x * y;
            leftSquares += x * x;
            rightSquares += y * y;
        }
        return product / (float) Math.sqrt(leftSquares * rightSquares);
    }

    private static double cosine(long left, long right, int length) {
        double product = 0;
        double leftSquares = 0;
        double rightSquares = 0;
        for (int i = 0; i < length; i++) {
            double x = Raw.getDouble(left + 8L * i);
            double y = Raw.getDouble(right + 8L * i);
            product += x * y;
            leftSquares += x * x;
            rightSquares += y * y;
        }
        return product / Math.sqrt(leftSquares * rightSquares);
    }
}
