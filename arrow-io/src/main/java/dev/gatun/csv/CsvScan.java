package dev.gatun.csv;

import dev.gatun.csv.block.Blocks;
import dev.gatun.csv.block.Lines;
import dev.gatun.csv.block.Source;
import dev.gatun.csv.block.Tokens;
import dev.gatun.file.FileScan;
import dev.gatun.file.InputFile;
import dev.gatun.file.ScanContext;
import dev.gatun.file.Split;
import dev.gatun.memory.Raw;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One reading of a file: a split for each block, each told by the one before it where its rows begin. */
final class CsvScan implements FileScan {
    final Shape shape;
    final CsvOptions options;
    final ScanContext context;
    final List<ColumnReader> columns;

    private final InputFile file;
    private final Blocks blocks;
    private final AtomicBoolean toldOfEmptyRows = new AtomicBoolean();
    private CompletableFuture<CsvSplit.Start> nextStart;

    /** Each split counts only after the one before it has. */
    private long dropped;

    private long firstDropped;

    CsvScan(
            Source source,
            int blockBytes,
            Shape shape,
            CsvOptions options,
            List<ColumnReader> columns,
            ScanContext context)
            throws IOException {
        this.shape = shape;
        this.options = options;
        this.context = context;
        this.columns = columns;
        this.file = source.file().file();
        this.nextStart = CompletableFuture.completedFuture(new CsvSplit.Start(shape.line(), 0, new byte[0]));
        if (options.rejects != null && !context.isSample()) {
            rejects(options.rejects).checkIsNot(file);
        }
        this.blocks = source.blocks(shape.offset(), blockBytes);
    }

    @Override
    public @Nullable Split next() throws IOException {
        if (blocks.isDone()) {
            return null;
        }
        Blocks.Block block = blocks.next();
        CompletableFuture<CsvSplit.Start> start = nextStart;
        nextStart = new CompletableFuture<>();
        return new CsvSplit(this, block, blocks.isDone(), start, nextStart);
    }

    @Override
    public void close() throws IOException {
        blocks.close();
        if (dropped > 0) {
            context.notice("%s: dropped %d ragged row%s, from line %d"
                    .formatted(file, dropped, dropped == 1 ? "" : "s", firstDropped));
        }
    }

    /** Refuses, or reports, the records that are not rows. Called in the file's order. */
    void account(Rows rows, long firstLine) throws IOException {
        Tokens tokens = rows.tokens();
        if (rows.runawayComment() >= 0) {
            throw Lines.unclosed(firstLine + Lines.count(tokens.text(), 0, rows.runawayComment()));
        }
        long line = firstLine;
        int counted = 0;
        for (int index = 0; index < rows.raggedCount(); index++) {
            int first = tokens.firstField(rows.raggedRecord(index));
            int next = tokens.firstField(rows.raggedRecord(index) + 1);
            int start = tokens.start(first);
            line += Lines.count(tokens.text(), counted, start);
            counted = start;
            byte[] bytes = Raw.getBytes(tokens.text().address() + start, tokens.end(next - 1) - start);
            ragged(line, next - first, new String(bytes, StandardCharsets.UTF_8));
        }
        if (rows.firstEmpty() >= 0 && !options.keepEmptyRows && !toldOfEmptyRows.getAndSet(true)) {
            context.notice(
                    "%s: skipped rows that have no values, from line %d. Set keep_empty_rows => true to read them as NULLs"
                            .formatted(file, firstLine + Lines.count(tokens.text(), 0, rows.firstEmpty())));
        }
    }

    private void ragged(long line, int found, String text) throws IOException {
        String cause = found == shape.fields()
                ? "found a value past the last of %d columns".formatted(shape.width())
                : "expected %d field%s but found %d".formatted(shape.fields(), shape.fields() == 1 ? "" : "s", found);
        if (options.rejects == null && !options.dropsRaggedRows) {
            String remedy = text.startsWith("#")
                    ? "comment => '#' to pass over such lines, "
                    : found < shape.width() ? "null_padding => true to fill it with NULLs, " : "";
            throw Lines.error(
                    line,
                    "%s in \"%s\". Set %srejects => 'rejects.csv' to set such rows aside, or check delim (now %s) and skip."
                            .formatted(
                                    cause,
                                    Cell.shown(text),
                                    remedy,
                                    shape.dialect().delimiterName()));
        }
        if (options.rejects == null) {
            firstDropped = dropped++ == 0 ? line : firstDropped;
        } else if (!context.isSample()) {
            rejects(options.rejects).add(file, line, cause, text);
        }
    }

    private Rejects rejects(Path path) {
        return context.shared(Rejects.class, () -> new Rejects(path, context));
    }
}
