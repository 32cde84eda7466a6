package dev.gatun.csv.write;

import dev.gatun.column.Output;
import dev.gatun.file.Options;
import dev.gatun.lines.Template;
import dev.gatun.memory.Raw;
import dev.gatun.text.Ascii;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The delimiter and the quote, and the fields that no reader could find the ends of without quotes. */
final class Quoting {
    /** A reader that is told nothing may take any of these for the delimiter. */
    private static final String USUAL_DELIMITERS = ",;|\t";

    private static final String[] DELIMITER = {"delimiter", "delim", "sep"};

    static final int SPECIAL = 1;
    static final int BACKSLASH = 2;
    private static final int QUOTE = 4;

    private final String delimiter;
    private final char quote;
    private final byte[] kinds = new byte[256];

    Quoting(Options options) {
        delimiter =
                options.text(DELIMITER).map(text -> text.replace("\\t", "\t")).orElse(",");
        String mark = options.text("quote").orElse("\"");
        if (!mark.matches("\\p{Punct}")) {
            throw options.invalid("one ASCII punctuation mark", "quote");
        }
        if (!delimiter.matches("[^\r\n]") || delimiter.equals(mark)) {
            throw options.invalid("one character other than the quote and the line breaks", DELIMITER);
        }
        quote = mark.charAt(0);
        for (byte each : (USUAL_DELIMITERS + "\"\r\n" + mark).getBytes(StandardCharsets.UTF_8)) {
            kinds[each] = SPECIAL;
        }
        kinds[delimiter.getBytes(StandardCharsets.UTF_8)[0] & 0xFF] = SPECIAL;
        kinds[quote] |= QUOTE;
        kinds['\\'] |= BACKSLASH;
    }

    String delimiter() {
        return delimiter;
    }

    /** Whether a number, date or time can hold neither the delimiter nor the quote. */
    boolean isUsual() {
        return USUAL_DELIMITERS.contains(delimiter) && quote == '"';
    }

    /** A line of {@code width} fields. */
    Template line(int width, String end) {
        List<String> pieces = new ArrayList<>(Collections.nCopies(width + 1, delimiter));
        pieces.set(0, "");
        pieces.set(width, end);
        return new Template(pieces);
    }

    boolean isNeeded(long text, int length) {
        return (kinds(text, length) & SPECIAL) != 0;
    }

    /** Which of {@link #SPECIAL} and {@link #BACKSLASH} the text holds, and whether it holds the quote. */
    int kinds(long text, int length) {
        long start = Raw.near(text);
        int found = 0;
        for (int index = 0; index < length; index++) {
            found |= kinds[Raw.getByte(start + index) & 0xFF];
        }
        return found;
    }

    boolean isNeeded(String text) {
        return text.contains(delimiter) || text.chars().anyMatch(each -> each < 128 && (kinds[each] & SPECIAL) != 0);
    }

    /** Whether the text would not be one field even to a reader that knows the delimiter. */
    boolean splits(String text) {
        return Stream.of(delimiter, String.valueOf(quote), "\r", "\n").anyMatch(text::contains);
    }

    String quoted(String text) {
        String mark = String.valueOf(quote);
        return mark + text.replace(mark, mark + mark) + mark;
    }

    /** @param kinds what {@link #kinds} gives for the text */
    void writeQuoted(long text, int length, int kinds, Output out) {
        long start = out.reserve(2L * length + 2);
        long at = Ascii.put(start, quote);
        if ((kinds & QUOTE) == 0) {
            Raw.copy(text, at, length);
            at += length;
        } else {
            for (int index = 0; index < length; index++) {
                byte next = Raw.getByte(text + index);
                Raw.putByte(at++, next);
                if (next == quote) {
                    Raw.putByte(at++, next);
                }
            }
        }
        Ascii.commit(start, Ascii.put(at, quote), out);
    }
}
