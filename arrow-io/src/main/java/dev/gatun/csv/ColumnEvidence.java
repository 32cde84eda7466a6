package dev.gatun.csv;

import dev.gatun.csv.value.MomentText;
import dev.gatun.csv.value.NumberText;
import dev.gatun.csv.value.Words;
import dev.gatun.memory.Raw;
import dev.gatun.text.BlobText;
import org.jspecify.annotations.Nullable;

/** What the sampled values of one column look like. */
final class ColumnEvidence {
    final NumberEvidence withPoint = new NumberEvidence('.');
    final NumberEvidence withComma = new NumberEvidence(',');
    final MomentEvidence moments = new MomentEvidence();
    final SpaceEvidence spaces = new SpaceEvidence();

    /** Those that are not null or empty. */
    int values;

    int booleans;
    /** Values that are numbers with a comma in them. */
    int commas;
    /** Values that are the word infinity, which a date may be as well as a number. */
    int infinities;
    /** Values that match the user's date pattern. */
    int patterned;

    /** Numbers that are a day from 1954 to 2064, as spreadsheets count them. */
    int serials;

    /** The first of those. */
    @Nullable
    Example serial;

    boolean hasEmptyText;
    /** Whether some value that is not plain text has no quotes. */
    boolean hasBareValue;

    /** The first value that is no number, date or boolean. */
    @Nullable
    Example word;

    /** The first that is one number with a decimal point and another with a decimal comma. */
    @Nullable
    Example twoNumbers;

    /** The first that is a number with a comma in it. */
    @Nullable
    Example commaNumber;

    private boolean hasEscapedByte;
    private boolean allBytes = true;

    void add(Cell cell, long line, CsvOptions options, NumberText number, MomentText moment) {
        int length = cell.length;
        cell.trim();
        if (!cell.quoted && length > 0) {
            spaces.add(cell, length, line);
        }
        hasEmptyText |= cell.quoted && cell.length == 0;
        if (cell.length == 0 || cell.isOneOf(options.nullTexts)) {
            return;
        }
        values++;
        if (allBytes) {
            addBytes(cell);
        }
        boolean typed;
        if (options.matchesPattern(cell.address, cell.length, moment) && moments.add(moment, cell, line)) {
            patterned++;
            addNumber(cell, line, number);
            typed = true;
        } else if (Kind.isBoolean(cell.address, cell.length, moment)) {
            booleans++;
            typed = true;
        } else {
            infinities += Kind.isInfinity(cell.address, cell.length, moment) ? 1 : 0;
            typed = addNumber(cell, line, number)
                    || (moment.read(cell.address, cell.length) && moments.add(moment, cell, line));
        }
        hasBareValue |= typed && !cell.quoted;
        word = typed ? word : Example.first(word, line, cell);
    }

    /** Whether it is written as a BLOB is, with bytes such as \x00. */
    boolean isBytes() {
        return allBytes && hasEscapedByte;
    }

    private boolean addNumber(Cell cell, long line, NumberText number) {
        boolean point = number.read(cell.address, cell.length, '.');
        if (point) {
            withPoint.add(number, cell, line);
        }
        boolean hasComma = Words.indexOf(cell.address, cell.length, ',') < cell.length;
        boolean marked = hasComma || Words.indexOf(cell.address, cell.length, '.') < cell.length;
        boolean comma = marked ? number.read(cell.address, cell.length, ',') : point;
        if (comma) {
            withComma.add(number, cell, line);
        }
        if ((point || comma)
                && Raw.getByte(cell.address) >= '2'
                && Raw.getByte(cell.address) <= '5'
                && isFiveDigits(cell)) {
            serials++;
            serial = Example.first(serial, line, cell);
        }
        if (point && comma) {
            twoNumbers = marked ? Example.first(twoNumbers, line, cell) : twoNumbers;
        } else if (point || comma) {
            (point ? withPoint : withComma).proofs++;
        }
        if (hasComma && (point || comma)) {
            commas++;
            commaNumber = Example.first(commaNumber, line, cell);
        }
        return point || comma;
    }

    /** Before any fraction. */
    private static boolean isFiveDigits(Cell cell) {
        return cell.length >= 5
                && Words.digits(cell.address, 5) >= 0
                && (cell.length == 5 || Raw.getByte(cell.address + 5) < '0');
    }

    private void addBytes(Cell cell) {
        int escapes = BlobText.countEscapes(cell.address, cell.length);
        allBytes = escapes >= 0;
        hasEscapedByte |= escapes > 0 && !cell.quoted;
    }
}
