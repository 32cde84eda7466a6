package dev.gatun.cli;

import dev.gatun.RowCursor;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.util.List;

/** RFC 4180 with a header and line feeds. NULL is an empty field, and the empty string is quoted. */
final class CsvPrinter implements Printer {
    private static final Cell.Escapes QUOTED =
            new Cell.Escapes().add('"', "\"\"").add(',', ",").add('\n', "\n").add('\r', "\r");

    private final List<String> names;
    private final boolean[] numbers;
    private final Stdout out;
    private final Cell cell = new Cell();

    CsvPrinter(Schema schema, Stdout out) {
        this.names = schema.names();
        this.numbers = new boolean[schema.size()];
        this.out = out;
        for (int column = 0; column < numbers.length; column++) {
            numbers[column] = Printer.isNumber(schema.field(column).type());
        }
    }

    @Override
    public void begin() throws IOException {
        for (int column = 0; column < numbers.length; column++) {
            cell.set(names.get(column));
            writeCell();
            endField(column);
        }
    }

    @Override
    public void row(RowCursor row) throws IOException {
        for (int column = 0; column < numbers.length; column++) {
            if (!row.isNull(column)) {
                if (numbers[column]) {
                    out.write(row, column);
                } else {
                    cell.read(row, column);
                    writeCell();
                }
            }
            endField(column);
        }
    }

    @Override
    public void end() {}

    private void writeCell() throws IOException {
        if (cell.length() == 0 || cell.needs(QUOTED)) {
            cell.writeQuoted(QUOTED, out);
        } else {
            cell.write(out);
        }
    }

    private void endField(int column) throws IOException {
        out.write(column + 1 < numbers.length ? ',' : '\n');
    }
}
