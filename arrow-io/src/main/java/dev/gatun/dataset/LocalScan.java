package dev.gatun.dataset;

import dev.gatun.file.Closing;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scan whose workers read the files themselves. They share a large file, and take small or compressed ones each
 * their own, so about as many files are open as there are workers.
 */
final class LocalScan implements Source.Scan {
    private static final long SHARED_FILE_BYTES = 2 << 20;
    private static final int BATCHES_PER_TASK = 4;
    private static final int FILES_PER_TASK = 4;

    private final Pass pass;
    private final int parallelism;
    private final List<Dealer> dealers = new ArrayList<>();
    private int nextFile;

    LocalScan(Pass pass, long rows) {
        this.pass = pass;
        List<DataFile> files = pass.dataset().files();
        long bytes = files.stream().mapToLong(file -> file.file().size()).sum();
        long worthwhile =
                rows / pass.batchRows() / BATCHES_PER_TASK + files.size() / FILES_PER_TASK + bytes / SHARED_FILE_BYTES;
        this.parallelism = Math.clamp(worthwhile, 1, pass.threads());
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public Source.Reader open(int task, Runnable wake) {
        return new PartReader() {
            // A task's positions must ascend, so it never goes back to an earlier file.
            private int earliest;

            @Override
            OpenFile.@Nullable Part take() {
                for (Dealer dealer = choose(earliest); dealer != null; dealer = choose(earliest)) {
                    earliest = dealer.file.index();
                    OpenFile.Part part = dealer.deal();
                    if (part != null) {
                        return part;
                    }
                }
                return null;
            }

            @Override
            Pull.Pause pause() {
                return Pull.Pause.FINISHED;
            }
        };
    }

    @Override
    public synchronized void close() {
        List<AutoCloseable> open = new ArrayList<>();
        dealers.forEach(dealer -> open.add(dealer.file));
        open.add(pass);
        Closing.all(open);
    }

    private synchronized @Nullable Dealer choose(int earliest) {
        boolean more = nextFile < pass.dataset().files().size();
        for (Dealer dealer : dealers) {
            if (dealer.file.index() >= earliest && (!more || dealer.users == 0 || dealer.isWorthWaitingFor)) {
                dealer.users++;
                return dealer;
            }
        }
        if (!more) {
            return null;
        }
        dealers.add(new Dealer(new OpenFile(pass, nextFile++)));
        return dealers.getLast();
    }

    /** Gives one file's parts to one task at a time. */
    private final class Dealer {
        private final OpenFile file;
        private final boolean isWorthWaitingFor;

        /** How many tasks are in {@link #deal}. Guarded by the scan. */
        private int users = 1;

        private boolean ended;

        Dealer(OpenFile file) {
            this.file = file;
            this.isWorthWaitingFor = file.size() >= SHARED_FILE_BYTES && !file.isCompressedText();
        }

        /** A loaded part, or null if another task has had the last. */
        OpenFile.@Nullable Part deal() {
            OpenFile.Part part = next();
            if (part != null) {
                try {
                    part.load();
                } catch (RuntimeException | Error failure) {
                    part.close();
                    throw failure;
                }
            }
            return part;
        }

        private synchronized OpenFile.@Nullable Part next() {
            boolean wasEnded = ended;
            // Stays so if the file fails.
            ended = true;
            try {
                OpenFile.Part part = wasEnded ? null : file.next();
                ended = part == null || part.isLast();
                return part;
            } finally {
                synchronized (LocalScan.this) {
                    users--;
                    if (ended) {
                        dealers.remove(this);
                    }
                }
                if (ended) {
                    file.close();
                }
            }
        }
    }
}
