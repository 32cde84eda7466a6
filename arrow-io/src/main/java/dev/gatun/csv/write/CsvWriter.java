package dev.gatun.csv.write;

import java.util.Arrays;
import dev.gatun.column.Batch;
import dev.gatun.memory.Buffer;
import dev.gatun.lines.Cells;
import dev.gatun.type.Field;
import dev.gatun.column.FlatColumn;
import java.util.function.IntPredicate;
import dev.gatun.type.Lane;
import dev.gatun.lines.LineWriter;
import java.util.List;
import java.util.StringJoiner;
import dev.gatun.file.Options;
import java.util.regex.Pattern;
import dev.gatun.type.PrimitiveType;
import dev.gatun.memory.Raw;
import dev.gatun.type.Schema;
import dev.gatun.memory.Scratch;
import dev.gatun.column.Selection;
import java.nio.charset.StandardCharsets;
import dev.gatun.lines.Template;
import dev.gatun.column.Views;
import dev.gatun.scalar.Zone;
import dev.gatun.column.Output;

/** CSV that reads back as the same values: NULL is an empty field, and text is quoted if it could be misread. */
public final class CsvWriter extends LineWriter {
    private static final Pattern PLAIN_NAME = Pattern.compile(
            "(?is)(?!sep=|(true|false|nan|inf|infinity)$)[^\\p{Z}\\p{C}\\d.+-](.*[^\\p{Z}\\p{C}])?");
    private static final int ROWS_THAT_SHOW_A_TYPE = 100;

    private final Schema schema;
    private final Quoting quoting;
    private final boolean hasHeader;
    private final byte[] nullText;
    private final Template line;
    private final List<Cells> columns;

    public CsvWriter(Schema schema, Options options) {
        super("csv", options);
        this.schema = schema;
        this.quoting = new Quoting(options);
        this.hasHeader = options.flag("header").orElse(true);
        String nulls = options.text("nullstr", "null").orElse("");
        if (quoting.splits(nulls)) {
            throw options.invalid("free of the delimiter, the quote and line breaks", "nullstr", "null");
        }
        this.nullText = nulls.getBytes(StandardCharsets.UTF_8);
        this.line = quoting.line(schema.size(), "\n");
        Zone zone = Zone.of(options.zone());
        this.columns = schema.fields().stream()
                .map(field -> cells(field, zone).orElse(nulls))
                .toList();
    }

    @Override
    protected Buffer lines(Batch batch, Scratch scratch) {
        return line.fill(columns, batch::column, batch.selection(), scratch).text();
    }

    @Override
    protected String header(Batch first) {
        return header(column -> schema.field(column).type() == PrimitiveType.VARCHAR
                && !showsText(first.flat(column), first.selection()));
    }

    @Override
    protected String empty() {
        return header(_ -> false);
    }

    /** A name with quotes that it does not need tells the reader that {@code "1,5"} below it is no number. */
    private String header(IntPredicate isMarked) {
        if (!hasHeader) {
            return "";
        }
        StringJoiner header = new StringJoiner(quoting.delimiter(), "", "\n");
        boolean anyBare = false;
        for (int column = 0; column < schema.size(); column++) {
            String name = schema.field(column).name();
            // With every name quoted, this would look like a file that quotes its numbers too.
            boolean mayMark = anyBare || column < schema.size() - 1;
            boolean bare =
                    PLAIN_NAME.matcher(name).matches() && !quoting.isNeeded(name) && !(mayMark && isMarked.test(column));
            header.add(bare ? name : quoting.quoted(name));
            anyBare |= bare;
        }
        return header.toString();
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
        if (field.type().lane() == Lane.VIEW) {
            return cast.then(field.type() == PrimitiveType.VARCHAR ? this::text : this::other);
        }
        return quoting.isUsual() && nullText.length == 0 ? cast : cast.then(this::other);
    }

    private void text(FlatColumn texts, int row, Output out) {
        long text = Views.bytes(texts.address(row));
        int length = Views.length(texts.address(row));
        quoting.write(text, length, Lookalikes.couldBeMisread(text, length) || needsQuotes(text, length), out);
    }

    private void other(FlatColumn texts, int row, Output out) {
        long text = Views.bytes(texts.address(row));
        int length = Views.length(texts.address(row));
        boolean padded = length == 0 || Raw.getByte(text) == ' ' || Raw.getByte(text + length - 1) == ' ';
        quoting.write(text, length, padded || needsQuotes(text, length), out);
    }

    private boolean needsQuotes(long text, int length) {
        return quoting.isNeeded(text, length)
                || (length == nullText.length && Arrays.equals(Raw.getBytes(text, length), nullText));
    }
}
