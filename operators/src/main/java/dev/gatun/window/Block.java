package dev.gatun.window;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.Phase;
import dev.gatun.sort.SortedBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Whole partitions in order, in whole columns, and what the calls prepare over them. Constructing it and its parts
 * only lists the phases that do that. Once they have run, nothing changes and any thread may read it.
 */
public final class Block extends RefCounted {
    /** Work on the rows from {@code start}, a multiple of 64, up to {@code end}. */
    public interface StretchWork {
        void run(int start, int end, Scratch scratch);
    }

    /** More rows than any block has, and safe to add to. */
    static final long FAR = 1L << 32;

    public final Run run;

    private final WindowPlan plan;
    private final int size;
    private final int stretchBits;
    private final Scratch memory;
    private final List<Phase> phases = new ArrayList<>();
    private final List<Computation> computations;
    private final Map<Object, Object> shared = new HashMap<>();
    private List<Column> columns = List.of();
    private @Nullable Marks partitions;
    private @Nullable Marks peers;

    Block(WindowPlan plan, SortedBlock rows, Run run) {
        this.run = run;
        this.plan = plan;
        this.size = rows.size();
        this.stretchBits = Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(Long.SIZE, run.batchRows())));
        this.memory = new Scratch(run.memory());
        once(owner -> columns = rows.allocate(owner));
        phases.add(new Phase(rows.parts(), (part, scratch) -> rows.fill(part, columns, run, scratch)));
        this.computations = plan.window().calls().stream()
                .map(call -> WindowPlan.computation(call, this))
                .toList();
    }

    public int size() {
        return size;
    }

    public List<SortKey> order() {
        return plan.window().order();
    }

    List<Phase> phases() {
        return size == 0 ? List.of() : phases;
    }

    /** Adds a phase for one thread, which is given memory that lasts as long as the block. */
    public void once(Consumer<Scratch> work) {
        phases.add(new Phase(1, (_, _) -> work.accept(memory)));
    }

    /** Adds a phase that all threads may share. */
    public void eachStretch(StretchWork work) {
        phases.add(new Phase(Math.ceilDiv(size, 1 << stretchBits), (stretch, scratch) -> {
            int start = stretch << stretchBits;
            work.run(start, start + Math.min(size - start, 1 << stretchBits), scratch);
        }));
    }

    /** Every stretch but the last has two to the power of this many rows. */
    public int stretchBits() {
        return stretchBits;
    }

    /** Takes over the caller's hold until the block is freed. For work on a stretch. */
    public synchronized <T extends Retained> T hold(T owned) {
        return memory.hold(owned);
    }

    /** The first row of each partition. */
    public Marks partitions() {
        if (partitions == null) {
            partitions = new Marks(this, new KeyChanges(this, plan.window().partition(), null));
        }
        return partitions;
    }

    /** The first row of each group of rows that tie in the window's order. */
    Marks peers() {
        if (peers == null) {
            List<Integer> keys = order().stream().map(SortKey::column).toList();
            peers = keys.isEmpty() ? partitions() : new Marks(this, new KeyChanges(this, keys, partitions()));
        }
        return peers;
    }

    public Frames frames(WindowFrame frame) {
        return shared(frame, () -> new Frames(frame, this));
    }

    /** What calls with equal keys need prepared only once. */
    @SuppressWarnings("unchecked")
    public <T> T shared(Object key, Supplier<T> make) {
        if (!shared.containsKey(key)) {
            shared.put(key, make.get());
        }
        return (T) requireNonNull(shared.get(key));
    }

    Column column(int index) {
        return columns.get(index);
    }

    /** The sorted values of an argument or a range's key. */
    public Column column(Expression value) {
        return columns.get(plan.columns().indexOf(value));
    }

    /** The rows from {@code start} up to {@code end} of a column, in lane form. */
    static FlatColumn flat(Column column, int start, int end, Scratch scratch) {
        return Flatten.toLane(
                SortedBlock.slice(column, start, end, scratch), Selection.all(end - start, scratch), scratch);
    }

    /** The rows from {@code start} up to {@code end} where a value is not null. */
    public Selection defined(Expression value, int start, int end, Scratch scratch) {
        Selection all = Selection.all(end - start, scratch);
        return SortedBlock.hasValidity(column(value))
                ? all.and(flat(column(value), start, end, scratch).validity(), scratch)
                : all;
    }

    /** The rows from {@code start} up to {@code end} where a condition is true, or all if there is none. */
    public Selection passing(@Nullable Expression condition, int start, int end, Scratch scratch) {
        return condition == null
                ? Selection.all(end - start, scratch)
                : defined(condition, start, end, scratch)
                        .and(flat(column(condition), start, end, scratch).data(), scratch);
    }

    /** Some values of the rows from {@code start}. */
    public Batch batch(List<Expression> values, int start, Selection rows, Scratch scratch) {
        Batch.Loader loader =
                (index, _, _) -> SortedBlock.slice(column(values.get(index)), start, start + rows.size(), scratch);
        return new Batch(values.size(), rows, loader, scratch);
    }

    /** The input's columns. */
    Batch input(Slice slice) {
        return batch(plan.inputWidth(), slice);
    }

    /** The input's columns and the calls', each computed when it is asked for. */
    Batch output(Slice slice) {
        return batch(plan.inputWidth() + computations.size(), slice);
    }

    @Override
    protected void free() {
        memory.close();
    }

    private Batch batch(int width, Slice slice) {
        Batch.Loader loader = (column, _, _) -> column < plan.inputWidth()
                ? SortedBlock.slice(columns.get(column), slice.start, slice.start + slice.count, slice.scratch)
                : computations.get(column - plan.inputWidth()).compute(slice);
        return new Batch(width, Selection.all(slice.count, slice.scratch), loader, slice.scratch);
    }
}
