package dev.gatun.cli;

import dev.gatun.RowCursor;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Aligned columns under their names and types. Rows are held a page at a time to measure them; when a later page
 * needs wider columns, the header is printed again.
 */
final class TablePrinter {
    static final int PAGE_ROWS = 10_000;

    private static final int PAGE_CHARACTERS = 1 << 20;
    /** A longer value overflows its column, rather than have every row padded to it. */
    private static final int MAX_WIDTH = 120;

    private final List<Type> types;
    private final String[] nameRow;
    private final String[] typeRow;
    private final int[] widths;
    private final List<String[]> page = new ArrayList<>();
    private final Stdout out;
    private long pageCharacters;
    private long rows;
    private boolean widened;

    TablePrinter(Schema schema, Stdout out) {
        this.types = schema.types();
        this.nameRow = schema.names().stream().map(Terminal::escape).toArray(String[]::new);
        this.typeRow = types.stream().map(Type::toString).toArray(String[]::new);
        this.widths = new int[schema.size()];
        this.out = out;
        measure(nameRow);
        measure(typeRow);
    }

    void row(RowCursor row) throws IOException {
        String[] cells = new String[widths.length];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = Terminal.escape(Objects.requireNonNullElse(row.getString(column), "NULL"));
            pageCharacters += cells[column].length() + 1;
        }
        measure(cells);
        page.add(cells);
        rows++;
        if (page.size() == PAGE_ROWS || pageCharacters >= PAGE_CHARACTERS) {
            writePage();
        }
    }

    void end() throws IOException {
        writePage();
        out.write(rows == 1 ? "(1 row)\n" : "(" + rows + " rows)\n");
    }

    private void measure(String[] cells) {
        for (int column = 0; column < cells.length; column++) {
            int width = Math.min(Terminal.width(cells[column]), MAX_WIDTH);
            if (width > widths[column]) {
                widths[column] = width;
                widened = true;
            }
        }
    }

    private void writePage() throws IOException {
        if (widened) {
            widened = false;
            writeLine(nameRow);
            writeLine(typeRow);
            out.write(Arrays.stream(widths).mapToObj("─"::repeat).collect(Collectors.joining("─┼─", "", "\n")));
        }
        for (String[] cells : page) {
            writeLine(cells);
        }
        page.clear();
        pageCharacters = 0;
    }

    private void writeLine(String[] cells) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < cells.length; column++) {
            int padding = Math.max(widths[column] - Terminal.width(cells[column]), 0);
            boolean last = column + 1 == cells.length;
            if (isNumber(types.get(column))) {
                line.repeat(' ', padding).append(cells[column]);
            } else {
                line.append(cells[column]).repeat(' ', last ? 0 : padding);
            }
            line.append(last ? "\n" : " │ ");
        }
        out.write(line.toString());
    }

    private static boolean isNumber(Type type) {
        return type instanceof DecimalType
                || type == PrimitiveType.FLOAT
                || type == PrimitiveType.DOUBLE
                || (type instanceof PrimitiveType primitive && primitive.isInteger());
    }
}
