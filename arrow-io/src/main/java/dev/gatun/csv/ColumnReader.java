package dev.gatun.csv;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.csv.block.Lines;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.text.TextParser;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Turns one column of a file's rows into values of the type that a scan asks for. Thread-safe. */
final class ColumnReader {
    private final int column;
    private final ColumnSpec spec;
    private final Type type;
    private final Shape shape;
    private final CsvOptions options;
    private final QuickParser quick;
    private final TextParser cast;

    ColumnReader(int column, ColumnSpec spec, Type type, Shape shape, CsvOptions options) {
        if (spec.doubt() != null && type != PrimitiveType.VARCHAR) {
            throw new GatunException(ErrorCode.CONVERSION, spec.doubt());
        }
        this.column = column;
        this.spec = spec;
        this.type = type;
        this.shape = shape;
        this.options = options;
        this.quick = QuickParser.of(type, spec, options);
        this.cast = TextParser.of(type, options.zone);
    }

    /**
     * @param firstRow which of {@code rows} is row 0 of the selection
     * @param firstLine that of the text in which the rows lie
     */
    FlatColumn read(Rows rows, int firstRow, long firstLine, Selection selection, Scratch scratch) {
        Heap unescaped = scratch.hold(new Heap(scratch.pool()));
        Cells cells = cut(rows, firstRow, selection, new Cell(shape.dialect(), unescaped), scratch);
        FlatColumn values = FlatColumn.allocate(type, selection.size(), scratch);
        if (cells.validity() != null) {
            values.data().fill(0);
        }
        Output out = new Output(values, scratch);
        ValueParser parser = null;
        for (int index = 0; (index = quick.parse(cells, index, values)) < cells.count(); index++) {
            parser = parser == null ? new ValueParser(spec, type, options, cast, scratch) : parser;
            out.moveTo(cells.row(index));
            if (!parser.parse(cells.text(index), cells.length(index), out)) {
                int start = rows.tokens().start(rows.field(firstRow + cells.row(index), column));
                long line = firstLine + Lines.count(rows.tokens().text(), 0, start);
                throw unreadable(line, cells.text(index), cells.length(index), parser);
            }
        }
        return out.finish(cells.validity(), List.of(rows.tokens().text(), unescaped));
    }

    private Cells cut(Rows rows, int firstRow, Selection selection, Cell cell, Scratch scratch) {
        Cells cells = new Cells(selection, scratch);
        boolean isText = type == PrimitiveType.VARCHAR || type == PrimitiveType.BLOB;
        for (int index = 0; index < selection.count(); index++) {
            if (options.nullTexts.isEmpty() && !rows.hasShortRow()) {
                index = cells.addPlain(rows, firstRow, column, shape.dialect().quote(), selection, index);
                if (index == selection.count()) {
                    break;
                }
            }
            int row = Selection.row(selection.rows(), index);
            if (!rows.has(firstRow + row, column)) {
                cells.addNull(row);
                continue;
            }
            cell.read(rows.tokens(), rows.field(firstRow + row, column));
            if (!isText || (spec.trim() && !cell.quoted)) {
                cell.trim();
            }
            boolean isNull = cell.length == 0
                    ? !isText || (!cell.quoted && options.emptyIsNull)
                    : (!isText || !cell.quoted || shape.allQuoted()) && cell.isOneOf(options.nullTexts);
            if (isNull) {
                cells.addNull(row);
            } else {
                cells.add(row, cell.address, cell.length);
            }
        }
        return cells;
    }

    private GatunException unreadable(long line, long text, int length, ValueParser parser) {
        String shown = Cell.shown(new String(Raw.getBytes(text, length), StandardCharsets.UTF_8));
        return new GatunException(
                ErrorCode.CONVERSION,
                "line %d, column \"%s\": cannot read \"%s\" as %s. Set %s."
                        .formatted(line, spec.name(), shown, type, parser.advice(text, length, shown)));
    }
}
