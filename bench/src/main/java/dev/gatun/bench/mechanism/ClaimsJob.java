package dev.gatun.bench.mechanism;

import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import dev.gatun.memory.Buffer;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Scans a mapped file with chunked claims and with claims of one batch, from the disk and from the page cache. */
final class ClaimsJob {
    private static final int BATCHES = (512 << 20) / Claims.BATCH_BYTES;
    private static final int SAMPLED_PAGES = 64;

    private final Session session;
    private final Path file;
    private final Crew crew;

    private ClaimsJob(Session session, Path file, Crew crew) {
        this.session = session;
        this.file = file;
        this.crew = crew;
    }

    static void measure(Session session) throws Exception {
        if (!session.wants("claims-cold") && !session.wants("claims-warm")) {
            return;
        }
        int batches = session.scaled(BATCHES);
        // A file of its own, since the system keeps the pages of one that an engine still has mapped.
        Path file = session.data().file("longs-" + batches + ".bin", channel -> write(channel, batches));
        try (Crew crew = new Crew()) {
            ClaimsJob job = new ClaimsJob(session, file, crew);
            if (session.wants("claims-cold")) {
                job.cold();
            }
            if (session.wants("claims-warm")) {
                job.warm();
            }
        }
    }

    private void cold() throws Exception {
        try {
            dropFromCache();
        } catch (IOException e) {
            session.report().heading("claims-cold: not measured, as the file cannot be made cold: " + e.getMessage());
            return;
        }
        race("claims-cold", "dropped from the page cache before each run", this::dropFromCache, claims -> () -> {
            try (Arena arena = Arena.ofShared()) {
                return sum(claims, map(arena));
            }
        });
    }

    private void warm() throws Exception {
        try (Arena arena = Arena.ofShared()) {
            MemorySegment column = map(arena);
            column.load();
            race("claims-warm", "in the page cache", () -> {}, claims -> () -> sum(claims, column));
        }
    }

    private void race(String name, String state, Stopwatch.Work preparation, Function<Claims, Rivals.Job> scan)
            throws Exception {
        Rivals rivals = new Rivals(session, name);
        rivals.add("chunked claims", preparation, scan.apply(Claims.CHUNKED));
        int naive = rivals.add("one batch at a time", preparation, scan.apply(Claims.ONE_BATCH));
        if (rivals.race("the sum of a mapped file of %,d MiB, %s".formatted(Files.size(file) >> 20, state))) {
            double ratio = rivals.ratio(naive);
            session.report().line("chunked %.2fx; goal never slower: %s", ratio, Report.verdict(ratio >= 1));
        }
    }

    private long sum(Claims claims, MemorySegment mapped) throws Exception {
        // Kernels may read only what a live buffer covers.
        Buffer column = Buffer.wrap(mapped.address(), mapped.byteSize(), Buffer.Origin.MAPPED, () -> {});
        try {
            return claims.sum(mapped, session.threads(), crew);
        } finally {
            column.release();
        }
    }

    /** Drops this file's pages alone, which needs no privilege, and makes sure that they went. */
    private void dropFromCache() throws IOException, InterruptedException {
        Process drop = new ProcessBuilder("dd", "if=" + file, "iflag=nocache", "count=0")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (drop.waitFor() != 0) {
            throw new IOException("dd does not take iflag=nocache");
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment pages = map(arena);
            long step = pages.byteSize() / SAMPLED_PAGES;
            if (LongStream.range(0, SAMPLED_PAGES)
                    .anyMatch(page -> pages.asSlice(page * step, 1).isLoaded())) {
                throw new IOException("its file system keeps it in memory");
            }
        }
    }

    private MemorySegment map(Arena arena) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
        }
    }

    private static void write(FileChannel channel, int batches) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        byte[] batch = new byte[Claims.BATCH_BYTES];
        try (OutputStream out = Channels.newOutputStream(channel)) {
            for (int written = 0; written < batches; written++) {
                random.nextBytes(batch);
                out.write(batch);
            }
        }
    }
}
