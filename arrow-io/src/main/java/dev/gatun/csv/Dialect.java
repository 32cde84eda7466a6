package dev.gatun.csv;

/**
 * The ASCII characters that give a file its structure.
 *
 * @param quote {@link #NONE} if nothing is quoted
 * @param escape what stands before a quote inside quotes. A doubled quote is always understood
 */
record Dialect(int delimiter, int quote, int escape) {
    /** Equal to no byte, signed or not. */
    static final int NONE = 256;

    boolean endsField(int character) {
        return character == delimiter || character == '\n' || character == '\r';
    }

    /** A space that may stand between a delimiter and a quote. */
    boolean isPadding(int character) {
        return character == ' ' && delimiter != ' ';
    }

    String delimiterName() {
        return delimiter == '\t' ? "tab" : "'" + (char) delimiter + "'";
    }
}
