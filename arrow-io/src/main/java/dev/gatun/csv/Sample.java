package dev.gatun.csv;

import dev.gatun.csv.block.Blocks;
import dev.gatun.csv.block.Lines;
import dev.gatun.csv.block.Source;
import dev.gatun.csv.block.Tokens;
import dev.gatun.file.Deadline;
import dev.gatun.file.TextCodec;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import java.io.IOException;

/** Picks the rows that types are inferred from: all of a small file, and stretches from all over a large one. */
final class Sample {
    private static final int SMALL_FILE = 1 << 20;
    private static final int FIRST_BYTES = 128 << 10;
    private static final int SPOT_BYTES = 8 << 10;
    private static final int SPOTS = 32;
    /** How much of a text that can only be read in order is looked at. */
    private static final int STREAM_BYTES = 16 << 20;
    /** How many lines of a stretch are tried as the start of a row. */
    private static final int TRIES = 8;

    private static final int USUAL_COMPRESSION = 4;

    private final Shape shape;
    private final CsvOptions options;
    private final Scratch scratch;
    private final Inference inference;
    private long rowsSeen;
    private long bytesSeen;

    private Sample(Shape shape, CsvOptions options, Scratch scratch, Inference inference) {
        this.shape = shape;
        this.options = options;
        this.scratch = scratch;
        this.inference = inference;
    }

    /** Shows the rows to {@code inference}, and estimates how many the file has. */
    static long take(Source source, Shape shape, CsvOptions options, MemoryPool pool, Inference inference)
            throws IOException {
        try (Scratch scratch = new Scratch(pool)) {
            Sample sample = new Sample(shape, options, scratch, inference);
            if (options.sampleRows > 0 && sample.takeRows(source)) {
                return sample.rowsSeen;
            }
            long bytes = source.isPlain() ? sample.takeRanges(source) : sample.takeStream(source);
            return Math.round((double) bytes * sample.rowsSeen / Math.max(1, sample.bytesSeen));
        }
    }

    private long takeRanges(Source source) throws IOException {
        long bytes = source.file().size() - shape.offset();
        if (!takeFirst(source, bytes <= SMALL_FILE ? SMALL_FILE : FIRST_BYTES)) {
            int spots = source.file().file().isLocal() ? SPOTS : SPOTS / 4;
            long span = Math.max(0, bytes - FIRST_BYTES - SPOT_BYTES);
            for (int spot = 1; spot <= spots; spot++) {
                try (Blocks blocks = source.blocks(shape.offset() + FIRST_BYTES + span * spot / spots, SPOT_BYTES)) {
                    takeSpot(blocks.next(), blocks.isDone());
                }
            }
        }
        return bytes;
    }

    private long takeStream(Source source) throws IOException {
        if (takeFirst(source, SMALL_FILE)) {
            return bytesSeen;
        }
        long bytes = bytesSeen;
        try (Blocks blocks = source.blocks(shape.offset() + bytes, SPOT_BYTES)) {
            for (; bytes < STREAM_BYTES && !blocks.isDone(); bytes += SPOT_BYTES) {
                Blocks.Block block = blocks.next();
                if (blocks.isDone() || bytes / SPOT_BYTES % (STREAM_BYTES / SPOT_BYTES / SPOTS) == 0) {
                    takeSpot(block, blocks.isDone());
                }
            }
            int ratio = source.codec() == TextCodec.NONE ? 1 : USUAL_COMPRESSION;
            return blocks.isDone()
                    ? bytes
                    : Math.max(bytes, ratio * source.file().size());
        }
    }

    /** Takes as many first rows as the user asked for, and says whether that was the whole file. */
    private boolean takeRows(Source source) throws IOException {
        try (Blocks blocks = source.blocks(shape.offset(), SMALL_FILE)) {
            byte[] unfinished = new byte[0];
            long line = shape.line();
            while (!blocks.isDone() && rowsSeen < options.sampleRows && unfinished.length <= Lines.LONGEST_ROW) {
                Deadline.check();
                Buffer text = Lines.join(unfinished, scratch.hold(blocks.next().read(scratch.pool())), scratch);
                try (Tokens tokens = Tokens.of(text, shape.dialect(), scratch.pool())) {
                    add(new Rows(tokens, shape, options, scratch), line, blocks.isDone());
                    line += tokens.lines();
                    unfinished = tokens.unfinished();
                }
                scratch.reset();
            }
            return blocks.isDone();
        }
    }

    /** Whether that was the whole file. */
    private boolean takeFirst(Source source, int bytes) throws IOException {
        try (Blocks blocks = source.blocks(shape.offset(), bytes);
                Tokens tokens =
                        Tokens.of(scratch.hold(blocks.next().read(scratch.pool())), shape.dialect(), scratch.pool())) {
            add(new Rows(tokens, shape, options, scratch), shape.line(), blocks.isDone());
            return blocks.isDone();
        } finally {
            scratch.reset();
        }
    }

    /** It may begin anywhere, even inside quotes. A start from which hardly a row is ragged is taken to be right. */
    private void takeSpot(Blocks.Block block, boolean isLast) throws IOException {
        Buffer text = scratch.hold(block.read(scratch.pool()));
        int start = Lines.next(text, 0);
        for (int tries = 0; tries < TRIES && start >= 0; tries++, start = Lines.next(text, start)) {
            try (Tokens tokens = Tokens.of(text.slice(start, text.size() - start), shape.dialect(), scratch.pool())) {
                Rows rows = new Rows(tokens, shape, options, scratch);
                boolean startsWell = rows.raggedCount() == 0 || rows.raggedRecord(0) > 0;
                if (startsWell && rows.raggedCount() * 10 <= rows.count() && tokens.unbalancedAt() < 0) {
                    add(rows, 0, isLast);
                    break;
                }
            }
        }
        scratch.reset();
    }

    private void add(Rows rows, long firstLine, boolean isLast) {
        rowsSeen += rows.count();
        bytesSeen += rows.tokens().used();
        inference.add(rows, firstLine, isLast, scratch);
    }
}
