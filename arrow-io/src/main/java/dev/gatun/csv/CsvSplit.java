package dev.gatun.csv;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.csv.block.Blocks;
import dev.gatun.csv.block.Lines;
import dev.gatun.csv.block.Tokens;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Split;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The rows that end in one block. It is tokenized at once, on the guess that it does not begin inside quotes. The split
 * before it then says whether that was so; if not, the row that was left unfinished is put in front, and the block is
 * tokenized again.
 */
final class CsvSplit implements Split {
    /** The next row's line and number, and as much of its text as earlier blocks had. */
    @SuppressWarnings("ArrayRecordComponent")
    record Start(long line, long row, byte[] unfinished) {}

    private final CsvScan scan;
    private final Blocks.Block block;
    private final boolean isLast;
    private final CompletableFuture<Start> start;
    private final CompletableFuture<Start> nextStart;
    private final Scratch holder;
    private @Nullable Tokens tokens;
    private @Nullable Rows rows;
    private long firstLine;
    private long rowsBefore;
    private int batchStart;
    private int batchEnd;

    CsvSplit(
            CsvScan scan,
            Blocks.Block block,
            boolean isLast,
            CompletableFuture<Start> start,
            CompletableFuture<Start> nextStart) {
        this.scan = scan;
        this.block = block;
        this.isLast = isLast;
        this.start = start;
        this.nextStart = nextStart;
        this.holder = new Scratch(scan.context.memory());
    }

    @Override
    public void load() throws IOException {
        try {
            nextStart.complete(findRows());
        } catch (IOException | RuntimeException | Error failure) {
            nextStart.completeExceptionally(failure);
            throw failure;
        }
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
        Rows all = requireNonNull(rows);
        int left = all.count() - batchEnd;
        if (left == 0) {
            return null;
        }
        int first = batchEnd;
        // Even batches, rather than full ones and a scrap.
        int size = Math.ceilDiv(left, Math.ceilDiv(left, scan.context.batchRows()));
        batchStart = first;
        batchEnd = first + size;
        return new Batch(
                scan.columns.size(),
                Selection.all(size, scratch),
                (column, selection, owner) -> scan.columns.get(column).read(all, first, firstLine, selection, owner),
                scratch);
    }

    @Override
    public long firstRow() {
        return rowsBefore + batchStart;
    }

    @Override
    public void close() {
        if (!nextStart.isDone()) {
            nextStart.completeExceptionally(new GatunException(ErrorCode.CANCELLED, "the scan was stopped"));
        }
        dropTokens();
        holder.close();
    }

    private Start findRows() throws IOException {
        Buffer text = holder.hold(block.read(holder.pool()));
        boolean valid = Lines.isUtf8(text);
        Rows found = tokenize(text);
        Start given = awaitStart();
        if (given.unfinished().length > 0) {
            text = Lines.join(given.unfinished(), text, holder);
            found = tokenize(text);
        }
        Tokens all = found.tokens();
        firstLine = given.line();
        rowsBefore = given.row();
        int unfinished = (int) text.size() - all.used();
        long nextLine = firstLine + all.lines();
        if (unfinished > Lines.LONGEST_ROW) {
            throw Lines.tooLong(nextLine);
        }
        if (!valid) {
            throw Lines.badEncoding(text, firstLine);
        }
        if (all.unbalancedAt() >= 0) {
            throw Lines.unclosed(firstLine + Lines.count(text, 0, all.unbalancedAt()));
        }
        scan.account(found, firstLine);
        if (isLast && unfinished > 0) {
            throw Lines.unclosed(nextLine);
        }
        rows = found;
        return new Start(nextLine, rowsBefore + found.count(), all.unfinished());
    }

    private Rows tokenize(Buffer text) {
        dropTokens();
        tokens = Tokens.of(text, scan.shape.dialect(), holder.pool());
        return new Rows(tokens, scan.shape, scan.options, holder);
    }

    private void dropTokens() {
        if (tokens != null) {
            tokens.close();
            tokens = null;
        }
    }

    /** Fails as an earlier split did, so that the error is the file's first. */
    private Start awaitStart() {
        try {
            return start.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof IOException cause
                    ? new UncheckedIOException(cause)
                    : GatunException.from(requireNonNull(failure.getCause()));
        }
    }
}
