package dev.gatun.json;

import dev.gatun.column.Batch;
import dev.gatun.file.Options;
import dev.gatun.lines.Cells;
import dev.gatun.lines.LineWriter;
import dev.gatun.lines.Template;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Schema;
import java.util.List;

/** Writes an object to a line, alone or as the elements of one array. */
public final class JsonWriter extends LineWriter {
    private final boolean isArray;
    private final Template line;
    private final List<Cells> columns;

    public JsonWriter(Schema schema, Options options) {
        super("json", options);
        this.isArray = options.flag("array").orElse(false);
        JsonCells cells = new JsonCells(
                Zone.of(options.zone()), options.flag("quote_nonfinite").orElse(false));
        this.line = JsonCells.object(schema.names(), isArray ? ",\n" : "\n");
        this.columns = schema.fields().stream()
                .map(field -> cells.of(field.name(), field.type()))
                .toList();
    }

    @Override
    protected Buffer lines(Batch batch, Scratch scratch) {
        return line.fill(columns, batch::column, batch.selection(), scratch).text();
    }

    @Override
    protected String header() {
        return isArray ? "[\n" : "";
    }

    @Override
    protected String empty() {
        return isArray ? "[]\n" : "";
    }

    @Override
    protected String separator() {
        return isArray ? ",\n" : "";
    }

    @Override
    protected String footer() {
        return isArray ? "\n]\n" : "";
    }
}
