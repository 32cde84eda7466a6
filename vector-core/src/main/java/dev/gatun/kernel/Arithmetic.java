package dev.gatun.kernel;

/** The operations that have a kernel. Only floats are divided. */
public enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE;

    /** One side of an operation: values one after another or, if {@code constant}, 64 bytes full of one value. */
    public record Operand(long address, boolean constant) {
        public static final int CONSTANT_BYTES = 64;

        /** ANDed with an offset, keeps a constant's loads in place. */
        long offsetMask() {
            return constant ? 0 : -1;
        }

        Operand skip(long bytes) {
            return new Operand(address + (bytes & offsetMask()), constant);
        }
    }

    /**
     * An n for which no result's magnitude exceeds 2^n.
     *
     * @param left the OR of the left operands, the negative ones inverted; likewise {@code right}
     */
    int resultBits(long left, long right) {
        return this == MULTIPLY ? bits(left) + bits(right) : bits(left | right) + 1;
    }

    private static int bits(long magnitudes) {
        return Long.SIZE - Long.numberOfLeadingZeros(magnitudes);
    }
}
