package dev.gatun.csv.write;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.file.Options;
import dev.gatun.lines.Cells;
import dev.gatun.lines.LineWriter;
import dev.gatun.lines.Template;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Zone;
import dev.gatun.text.Ascii;
import dev.gatun.text.BlobText;
import dev.gatun.text.TextFormatter;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** CSV that reads back as the same values: NULL is an empty field, and text is quoted if it could be misread. */
public final class CsvWriter extends LineWriter {
    private static final int ROWS_THAT_SHOW_A_TYPE = 100;

    private final Schema schema;
    private final Quoting quoting;
    private final byte[] nullText;
    private final List<String> names;
    private final Template line;
    private final List<Cells> columns;

    public CsvWriter(Schema schema, Options options) {
        super("csv", options);
        this.quoting = new Quoting(options);
        String nulls = options.text("nullstr", "null").orElse("");
        if (quoting.splits(nulls)) {
            throw options.invalid("free of the delimiter, the quote and line breaks", "nullstr", "null");
        }
        this.nullText = nulls.getBytes(StandardCharsets.UTF_8);
        this.schema = schema;
        this.names = options.flag("header").orElse(true)
                ? schema.names().stream()
                        .map(name ->
                                Lookalikes.couldBeMisread(name) || quoting.isNeeded(name) ? quoting.quoted(name) : name)
                        .toList()
                : List.of();
        this.line = quoting.line(schema.size(), "\n");
        Zone zone = Zone.of(options.zone());
        this.columns = schema.fields().stream()
                .map(field -> cells(field, zone).orElse(nulls))
                .toList();
    }

    @Override
    protected Buffer lines(Batch batch, Scratch scratch) {
        Selection blank = blankRows(batch, scratch);
        List<Cells> encoders = blank.isEmpty() ? columns : marking(blank);
        return line.fill(encoders, batch::column, batch.selection(), scratch).text();
    }

    @Override
    protected String header() {
        return header(names);
    }

    /** Any name in quotes tells the reader that a column of values such as {@code "1,5"} is text. */
    @Override
    protected String header(Batch first) {
        if (names.size() > 1 && names.equals(schema.names())) {
            for (int column = 0; column < names.size(); column++) {
                if (schema.field(column).type() == PrimitiveType.VARCHAR
                        && !showsText(first.flat(column), first.selection())) {
                    List<String> marked = new ArrayList<>(names);
                    marked.set(column, quoting.quoted(names.get(column)));
                    return header(marked);
                }
            }
        }
        return header();
    }

    /** The rows that would be nothing but delimiters. */
    private Selection blankRows(Batch batch, Scratch scratch) {
        Selection blank = batch.selection();
        for (int column = 0; column < batch.width() && !blank.isEmpty(); column++) {
            Buffer validity = batch.flat(column).validity();
            if (validity == null || batch.width() == 1 || nullText.length > 0) {
                return Selection.range(0, 0, batch.size(), scratch);
            }
            blank = blank.andNot(validity, scratch);
        }
        return blank;
    }

    /** Ends these rows in CRLF, which tells the reader that they are rows of NULLs, and not a spreadsheet's gaps. */
    private List<Cells> marking(Selection blank) {
        Cells last = (column, rows, scratch) ->
                Cells.overwrite(columns.getLast().encode(column, rows, scratch), blank, "\r", scratch);
        List<Cells> encoders = new ArrayList<>(columns);
        encoders.set(columns.size() - 1, last);
        return encoders;
    }

    private String header(List<String> fields) {
        return fields.isEmpty() ? "" : String.join(quoting.delimiter(), fields) + "\n";
    }

    /** Whether one of the first values is plainly text, or has quotes that only text would have. */
    private boolean showsText(FlatColumn texts, Selection rows) {
        for (int index = 0; index < Math.min(rows.count(), ROWS_THAT_SHOW_A_TYPE); index++) {
            int row = Selection.row(rows.rows(), index);
            int length = texts.isNull(row) ? 0 : Views.length(texts.address(row));
            if (length > 0) {
                long text = Views.bytes(texts.address(row));
                if (!Lookalikes.hasEarlyDigit(text, length) || !quoting.isNeeded(text, length)) {
                    return true;
                }
            }
        }
        return false;
    }

    private Cells cells(Field field, Zone zone) {
        Cells cast = Cells.cast(field.name(), field.type(), zone);
        if (field.type() == PrimitiveType.VARCHAR) {
            return cast.then((texts, row, out) -> field(texts, row, true, out));
        }
        TextFormatter other = (texts, row, out) -> field(texts, row, false, out);
        if (field.type() == PrimitiveType.BLOB) {
            return cast.then(this::blob).then(other);
        }
        return quoting.isUsual() && nullText.length == 0 ? cast : cast.then(other);
    }

    private void field(FlatColumn texts, int row, boolean isText, Output out) {
        long text = Views.bytes(texts.address(row));
        int length = Views.length(texts.address(row));
        int kinds = quoting.kinds(text, length);
        // With a backslash, text could be taken for a BLOB.
        boolean misleads = isText && ((kinds & Quoting.BACKSLASH) != 0 || Lookalikes.couldBeMisread(text, length));
        if (misleads || length == 0 || (kinds & Quoting.SPECIAL) != 0 || isNullText(text, length)) {
            quoting.writeQuoted(text, length, kinds, out);
        } else {
            out.slice(text, length);
        }
    }

    private void blob(FlatColumn texts, int row, Output out) {
        long text = Views.bytes(texts.address(row));
        int length = Views.length(texts.address(row));
        long start = out.reserve((long) BlobText.ESCAPE_LENGTH * length);
        long at = start;
        for (int index = 0; index < length; index++) {
            byte next = Raw.getByte(text + index);
            at = BlobText.isEscapedInCsv(index, next) ? BlobText.escape(at, next) : Ascii.put(at, (char) next);
        }
        Ascii.commit(start, at, out);
    }

    private boolean isNullText(long text, int length) {
        return length == nullText.length && Arrays.equals(Raw.getBytes(text, length), nullText);
    }
}
