package dev.gatun.csv.block;

/**
 * The ASCII characters that give a file its structure.
 *
 * @param quote {@link #NONE} if nothing is quoted
 * @param escape what stands before a quote inside quotes. A doubled quote is always understood
 */
public record Dialect(int delimiter, int quote, int escape) {
    /** Equal to no byte, signed or not. */
    public static final int NONE = 256;

    public boolean endsField(int character) {
        return character == delimiter || character == '\n' || character == '\r';
    }

    /** A space that may stand between a delimiter and a quote. */
    public boolean isPadding(int character) {
        return character == ' ' && delimiter != ' ';
    }

    public String delimiterName() {
        return delimiter == '\t' ? "tab" : "'" + (char) delimiter + "'";
    }
}
