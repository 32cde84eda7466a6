package dev.gatun.dataset;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.file.Closing;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * A scan of files whose reads may take long. Threads of its own open files and load parts ahead of the workers, which
 * take the parts in order and never wait.
 */
final class RemoteScan implements Source.Scan {
    /** How long closing waits for a read that ignores its interrupt. All is freed whenever it does return. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private record Loading(OpenFile.Part part, CompletableFuture<?> loaded) {}

    private record Opening(OpenFile file, CompletableFuture<?> opened) {}

    private final Pass pass;
    private final int partsAhead;
    private final ExecutorService readers = Executors.newVirtualThreadPerTaskExecutor();
    private final Thread dealer = Thread.ofVirtual().name("gatun-remote-scan").unstarted(this::run);
    private final List<Runnable> wakes = new CopyOnWriteArrayList<>();
    private final ArrayDeque<Opening> files = new ArrayDeque<>();
    private final ArrayDeque<Loading> parts = new ArrayDeque<>();
    private @Nullable GatunException failure;
    private boolean dealt;
    private boolean stopped;

    RemoteScan(Pass pass, Run run) {
        this.pass = pass;
        this.partsAhead = Math.max(Concurrently.REMOTE, 2 * pass.threads());
        run.onClose(this::awaitDealer);
        dealer.start();
    }

    @Override
    public int parallelism() {
        return pass.threads();
    }

    @Override
    public Source.Reader open(int task, Runnable wake) {
        wakes.add(wake);
        return new PartReader() {
            @Override
            OpenFile.@Nullable Part take() {
                return takeLoaded();
            }

            @Override
            Pull.Pause pause() {
                synchronized (RemoteScan.this) {
                    return dealt && parts.isEmpty() ? Pull.Pause.FINISHED : Pull.Pause.BLOCKED;
                }
            }
        };
    }

    @Override
    public synchronized void close() {
        stopped = true;
        notifyAll();
        if (dealt && parts.isEmpty()) {
            // Here, where its failure still fails the query.
            pass.close();
        } else if (!isInArchive()) {
            dealer.interrupt();
        }
    }

    private OpenFile.@Nullable Part takeLoaded() {
        OpenFile.Part part;
        synchronized (this) {
            if (failure != null) {
                throw failure;
            }
            Loading first = parts.peek();
            if (first == null || !first.loaded().isDone()) {
                return null;
            }
            await(first.loaded());
            part = parts.remove().part();
            notifyAll();
        }
        // The next part may have been loaded before this one.
        wakeAll();
        return part;
    }

    private void run() {
        try {
            deal();
        } catch (Throwable cause) {
            synchronized (this) {
                failure = GatunException.from(cause);
            }
        }
        wakeAll();
        List<AutoCloseable> left = new ArrayList<>();
        synchronized (this) {
            while (!stopped) {
                try {
                    wait();
                } catch (InterruptedException _) {
                    // Only closing interrupts.
                }
            }
            parts.forEach(loading -> left.add(loading.part()));
            files.forEach(opening -> left.add(opening.file()));
            if (!dealt || !parts.isEmpty()) {
                left.add(pass);
            }
        }
        if (!isInArchive()) {
            readers.shutdownNow();
        }
        readers.close();
        try {
            Closing.all(left);
        } catch (GatunException _) {
            // The query has ended, and each range that it used was checked when it was read.
        }
    }

    private void deal() throws InterruptedException {
        int count = pass.dataset().files().size();
        for (int next = 0; next < count || !files.isEmpty(); ) {
            while (next < count && files.size() < Concurrently.REMOTE) {
                OpenFile file = new OpenFile(pass, next++);
                files.add(new Opening(file, CompletableFuture.runAsync(file::open, readers)));
            }
            OpenFile file = files.element().file();
            try {
                files.element().opened().get();
            } catch (ExecutionException cause) {
                throw GatunException.from(requireNonNull(cause.getCause()));
            }
            CompletableFuture<?> loaded = CompletableFuture.completedFuture(null);
            for (boolean last = false; !last; ) {
                if (!awaitRoom()) {
                    return;
                }
                OpenFile.Part part = file.next();
                last = part.isLast();
                // In turn, since a file has one channel, whose provider reads ahead only while it is read forward.
                loaded = loaded.handle((_, _) -> part).thenAcceptAsync(OpenFile.Part::load, readers);
                synchronized (this) {
                    parts.add(new Loading(part, loaded));
                }
                CompletableFuture<?> _ = loaded.whenComplete((_, _) -> wakeAll());
            }
            files.remove().file().close();
        }
        synchronized (this) {
            dealt = !stopped;
        }
    }

    /** False once the scan is closed. */
    private synchronized boolean awaitRoom() throws InterruptedException {
        while (!stopped && !parts.isEmpty() && (parts.size() >= partsAhead || isShortOfMemory())) {
            wait();
        }
        return !stopped;
    }

    /** A part's size is not known until it is loaded, so each that is on its way counts as a large one. */
    private boolean isShortOfMemory() {
        long expected = Math.min(32 << 20, files.element().file().size());
        return pass.memory().usedBytes() + parts.size() * expected
                > pass.memory().limit() / 2;
    }

    /** An interrupt would close the channel that all of a zip file's readers share. */
    private boolean isInArchive() {
        return pass.dataset().files().stream()
                .anyMatch(file -> file.file()
                        .path()
                        .getFileSystem()
                        .provider()
                        .getScheme()
                        .equals("jar"));
    }

    private void wakeAll() {
        wakes.forEach(Runnable::run);
    }

    private void awaitDealer() {
        try {
            dealer.join(PATIENCE);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static void await(CompletableFuture<?> done) {
        try {
            done.join();
        } catch (CompletionException cause) {
            throw GatunException.from(requireNonNull(cause.getCause()));
        }
    }
}
