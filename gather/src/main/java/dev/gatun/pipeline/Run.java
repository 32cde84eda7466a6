package dev.gatun.pipeline;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.exchange.Gather;
import dev.gatun.exchange.Inflow;
import dev.gatun.exchange.OrderedGather;
import dev.gatun.exchange.Ring;
import dev.gatun.exchange.RingBudget;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.schedule.TaskGroup;
import dev.gatun.schedule.WorkerPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One execution of a graph of pipelines: starts each when its inputs allow, and stops them all on a failure. */
public final class Run {
    private static final long BYTES_PER_TASK = 24_000_000;

    private final Resources resources;
    private final TaskGroup group;
    private final @Nullable Duration timeout;
    private final long startNanos;
    private final RingBudget ringBudget;

    /** Of a {@link Subrun}: the run that reads it, and what tells the reader that this one has moved on. */
    private final @Nullable Run parent;

    private final Runnable wakeReader;
    private final Set<Run> children = ConcurrentHashMap.newKeySet();
    private volatile boolean abandoned;
    /** Inputs before their readers. Fixed once constructed. */
    private final List<Stage<?>> stages = new ArrayList<>();

    private final IdentityHashMap<Pipeline<?>, Stage<?>> stagesByPipeline = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Object> states = new IdentityHashMap<>();
    private final Queue<Runnable> lastActions = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable GatunException> failure = new AtomicReference<>();
    private volatile @Nullable GatunException scanFailure;

    Run(Resources resources, Pipeline<?> root, @Nullable Duration timeout) {
        this(resources, timeout);
        addStages(root);
    }

    private Run(Resources resources, @Nullable Duration timeout) {
        this.resources = resources;
        this.group = new TaskGroup(resources.workers());
        this.timeout = timeout;
        this.startNanos = System.nanoTime();
        this.ringBudget = new RingBudget(resources.memory());
        this.parent = null;
        this.wakeReader = () -> {};
    }

    private Run(Run parent, Runnable wakeReader) {
        this.resources = parent.resources;
        this.group = parent.group;
        this.timeout = parent.timeout;
        this.startNanos = parent.startNanos;
        this.ringBudget = parent.ringBudget;
        this.parent = parent;
        this.wakeReader = wakeReader;
    }

    /** A run of no pipelines, for an operator's part that an expression uses on one batch. It never fails. */
    public static Run detached(MemoryPool memory) {
        return new Run(new Resources(new WorkerPool(1), memory, Batch.DEFAULT_ROWS), null);
    }

    /** A run within this one, in which the {@code lent} pipelines have already finished. It must be abandoned. */
    Run child(Pipeline<?> root, List<Pipeline<?>> lent, Runnable wake) {
        Run child = new Run(this, wake);
        lent.forEach(pipeline -> child.stagesByPipeline.put(pipeline, stage(pipeline)));
        child.addStages(root);
        children.add(child);
        return child;
    }

    /** Stops a child, which frees what it holds once its last task has ended. */
    void abandon() {
        synchronized (this) {
            abandoned = true;
        }
        if (isRunning()) {
            fail(new GatunException(ErrorCode.CLOSED, "the rows are no longer wanted"));
        }
        retireIfIdle();
    }

    private void retireIfIdle() {
        if (abandoned && !isRunning()) {
            discard();
            requireNonNull(parent).children.remove(this);
            parent.retireIfIdle();
        }
    }

    public MemoryPool memory() {
        return resources.memory();
    }

    /** How many tasks a pipeline may have. Each needs batches and tables of its own, so a small limit allows fewer. */
    public int threads() {
        return Math.clamp(
                memory().limit() / BYTES_PER_TASK, 1, resources.workers().threads());
    }

    public int batchRows() {
        return resources.batchRows();
    }

    /** Throws if the run has failed, been cancelled or timed out. A step that can take long calls it as it goes. */
    public void checkAlive() {
        if (parent != null) {
            parent.checkAlive();
        }
        if (nanosLeft() <= 0) {
            fail(new GatunException(
                    ErrorCode.TIMEOUT,
                    "the query ran past its timeout of "
                            + requireNonNull(timeout).toMillis() + " ms"));
        }
        GatunException cause = failure.get();
        if (cause != null) {
            throw cause;
        }
    }

    /** Reads the rings of a pipeline that has started, in source order if it delivers them so. */
    public <T extends Retained> Inflow<T> gather(Pipeline<T> pipeline, Runnable wake) {
        return pipeline.delivery() == Pipeline.Delivery.ORDERED
                ? new OrderedGather<>(rings(pipeline), ringBudget, wake)
                : new Gather<>(rings(pipeline), wake);
    }

    /** All that a finished pipeline sent, with the holds on it. */
    public <T extends Retained> List<T> collect(Pipeline<T> pipeline) {
        List<T> items = new ArrayList<>();
        try (Inflow<T> gather = gather(pipeline, () -> {})) {
            for (T item = gather.poll(); item != null; item = gather.poll()) {
                items.add(item);
            }
        }
        return items;
    }

    /**
     * What {@code assemble} makes of all that a finished pipeline sent. It runs once, and takes over the items even if
     * it fails. The result is lent to the pipelines that wait for this one, until the last of them ends.
     */
    @SuppressWarnings("unchecked")
    public <T extends Retained, R extends Retained> R product(Pipeline<T> pipeline, Function<List<T>, R> assemble) {
        return (R) ((Stage<T>) stage(pipeline)).product(assemble);
    }

    /** Has {@code action} run on the thread that closes the results, after every task has ended. It may wait. */
    public void onClose(Runnable action) {
        lastActions.add(action);
    }

    @SuppressWarnings("unchecked")
    private <T extends Retained> List<Ring<T>> rings(Pipeline<T> pipeline) {
        return ((Stage<T>) stage(pipeline)).rings();
    }

    public RingBudget ringBudget() {
        return ringBudget;
    }

    TaskGroup group() {
        return group;
    }

    boolean isStarted(Pipeline<?> pipeline) {
        return stage(pipeline).isStarted();
    }

    long nanosLeft() {
        return timeout == null
                ? Long.MAX_VALUE
                : TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - startNanos);
    }

    void finished(Stage<?> stage) {
        stage.waitsFor().forEach(input -> stage(input).removeDependent());
        advance();
        retireIfIdle();
    }

    /** Starts every pipeline that now can. */
    synchronized void advance() {
        try {
            for (Stage<?> stage : stages) {
                if (failure.get() == null && !abandoned && !stage.isStarted() && hasInputs(stage)) {
                    stage.start(group);
                }
            }
        } catch (Throwable cause) {
            fail(GatunException.from(cause));
        }
        wakeReader.run();
        group.wakeCaller();
    }

    /** Stops the run, unless it has already failed. Safe from any thread. */
    void fail(GatunException cause) {
        if (failure.compareAndSet(null, cause)) {
            synchronized (this) {
                stages.forEach(Stage::wakeTasks);
            }
            wakeReader.run();
            group.wakeCaller();
        }
    }

    /** A scan that finds fault with its data as it closes fails the run, even one that has all the rows it wants. */
    void closeScan(Source.Scan scan) {
        try {
            scan.close();
        } catch (Throwable cause) {
            scanFailure = GatunException.from(cause);
            fail(scanFailure);
        }
    }

    /** Once closed: throws if a scan that was stopped early had given rows that cannot be trusted. */
    void checkScans() {
        if (scanFailure != null) {
            throw scanFailure;
        }
    }

    /** Helps the tasks of a failed or cancelled run to end, and frees what they left in rings. */
    void close() {
        boolean interrupted = Thread.interrupted();
        while (isRunning()) {
            group.help(Long.MAX_VALUE);
            interrupted |= Thread.interrupted();
        }
        discard();
        lastActions.forEach(Runnable::run);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Own tasks first: once they have ended, no child can be added. */
    private boolean isRunning() {
        return hasRunningStage() || children.stream().anyMatch(Run::isRunning);
    }

    private synchronized boolean hasRunningStage() {
        return stages.stream().anyMatch(Stage::isRunning);
    }

    private void discard() {
        children.forEach(Run::discard);
        stages.forEach(Stage::discard);
    }

    private boolean hasInputs(Stage<?> stage) {
        for (Pipeline<?> input : stage.waitsFor()) {
            if (!isStarted(input) || stage(input).isRunning()) {
                return false;
            }
        }
        return stage.streamsFrom().stream().allMatch(this::isStarted);
    }

    private Stage<?> stage(Pipeline<?> pipeline) {
        return requireNonNull(stagesByPipeline.get(pipeline));
    }

    private void addStages(Pipeline<?> pipeline) {
        if (!stagesByPipeline.containsKey(pipeline)) {
            Stage<?> stage = new Stage<>(this, pipeline);
            for (Pipeline<?> input : stage.waitsFor()) {
                addStages(input);
                stage(input).addDependent();
            }
            stage.streamsFrom().forEach(this::addStages);
            stages.add(stage);
            stagesByPipeline.put(pipeline, stage);
        }
    }

    /** What the tasks of this run share under {@code owner}, a part of its pipelines. Made on first use. */
    @SuppressWarnings("unchecked")
    public <S> S state(Object owner, Supplier<S> initial) {
        synchronized (states) {
            return (S) states.computeIfAbsent(owner, _ -> initial.get());
        }
    }
}
