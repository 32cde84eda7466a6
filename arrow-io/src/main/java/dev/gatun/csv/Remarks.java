package dev.gatun.csv;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells the user where a file may be meant otherwise than it is read. Nothing here changes how it is read. */
final class Remarks {
    private static final int MOST_NOTICES = 5;
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");
    private static final Pattern AMOUNT = Pattern.compile("-?(\\p{Sc}\\h?-?\\d[\\d.,]*|\\d[\\d.,\\h]*[%\\p{Sc}])");
    private static final Pattern OTHER_DATE =
            Pattern.compile("[0-3]\\d-[01]\\d-\\d\\d|\\d{4}\\p{Lo} ?\\d\\d?\\p{Lo} ?\\d\\d?\\p{Lo}");
    private static final Pattern NAME_OF_A_DATE = Pattern.compile(
            "(?i).*(date|datum|fecha|day|time|when|taken|born|[_ ](at|on)|[a-z]{3}[^e]ed|^due|^start|^end)(?![a-z]).*");
    private static final String OTHER_DELIMITERS = "\u0001~^:,; ";

    private final Head head;
    private final List<String> notices;
    private boolean hasRepeatedHeader;

    Remarks(Head head, List<String> notices) {
        this.head = head;
        this.notices = notices;
    }

    void add(@Nullable Example example, String column, String message) {
        if (example != null) {
            add(example.in(column) + " " + message);
        }
    }

    /** Files that were joined end to end each bring a header. */
    void onRow(Rows rows, int row, long line, Cell cell) {
        List<String> names = head.names();
        if (!hasRepeatedHeader
                && names.size() > 1
                && !names.getLast().isEmpty()
                && rows.has(row, names.size() - 1)
                && IntStream.range(1, names.size())
                        .allMatch(column -> cell.read(rows.tokens(), rows.field(row, column))
                                .text()
                                .equals(names.get(column)))) {
            hasRepeatedHeader = true;
            add((line > 0 ? "line " + line : "a later line") + " repeats the header and is read as a row. Read the"
                    + " parts as files of their own, or filter it out with WHERE");
        }
    }

    void onLastRow(Cell first) {
        if (TOTAL.matcher(first.text()).matches() && head.shape().width() > 1) {
            add("the last row, \"" + first.text()
                    + "\", looks like a total and is read as a row. Filter it out with WHERE");
        } else if (first.length == 0 && !first.quoted && head.shape().fields() == 1) {
            add("the file has one column, so the blank lines at its end are NULL rows");
        }
    }

    /** A spreadsheet saves a date as its count of days if the cell has lost its format. */
    void onNumbers(String column, ColumnEvidence seen) {
        if (seen.serials == seen.values && NAME_OF_A_DATE.matcher(column).matches()) {
            add(seen.serial, column, "may be a spreadsheet's count of days. If so, add it to DATE '1899-12-30'");
        }
    }

    /** @param mayBeHeader whether the first row has a word in every column */
    void onStrayValue(String column, ColumnEvidence seen, boolean mayBeHeader) {
        if (seen.word == null) {
            add(seen.commaNumber, column, "is unlike the other values, so the column is text. Set decimal_separator");
        } else if (!hasRepeatedHeader) {
            String skip =
                    mayBeHeader ? ", or skip => " + (head.shape().line() - 1) + " if this line is the header" : "";
            add(
                    seen.word,
                    column,
                    "is unlike the other values, so the column is text. Set nullstr => "
                            + ColumnSpec.literal(seen.word.text()) + " if it means no value" + skip);
        }
    }

    void onText(String column, ColumnEvidence seen) {
        if (seen.word == null) {
            return;
        }
        String word = seen.word.text();
        if (AMOUNT.matcher(word).matches()) {
            add(seen.word, column, "has a unit, so the column is text. Remove it with replace() and CAST for a number");
        } else if (OTHER_DATE.matcher(word).matches()) {
            add(seen.word, column, "is read as text. Set dateformat if it is a date");
        } else if (head.shape().fields() == 1) {
            OTHER_DELIMITERS
                    .chars()
                    .filter(mark -> count(column, mark) > (mark == ' ' ? 1 : 0)
                            && (mark < ' ' || count(column, mark) == count(word, mark)))
                    .findFirst()
                    .ifPresent(mark -> add("the file is read as one column. If it has several, set delim => "
                            + (mark < ' ' ? "'\\x01'" : "'" + (char) mark + "'")
                            + (mark == head.shape().dialect().delimiter() ? " and quote => ''" : "")));
        }
    }

    private void add(String notice) {
        if (notices.size() < MOST_NOTICES) {
            notices.add(notice);
        }
    }

    private static long count(String text, int mark) {
        return text.chars().filter(character -> character == mark).count();
    }
}
