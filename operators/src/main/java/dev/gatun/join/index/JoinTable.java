package dev.gatun.join.index;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.IntegerKeys;
import dev.gatun.key.KeySet;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Collected;
import dev.gatun.pipeline.Run;
import dev.gatun.profile.Meter;
import dev.gatun.scan.Phase;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The right side of a join in one run. It is built by its {@link #phases}, which choose the index from the keys that
 * are really there, and is then safe from any thread.
 */
public final class JoinTable extends RefCounted {
    private final RightSide side;
    private final Scratch memory;
    private final Scratch building;
    private final BuildRows rows;

    /** For each key, null unless it is an integer. */
    private final @Nullable KeyBounds[] bounds;

    private final @Nullable KeyFilter[] filters;
    private final List<Integer> unfilledFilters = new ArrayList<>();

    private @Nullable KeyRepeats repeats;
    private @Nullable OrderedIndex ordered;
    private KeyCoder coder = new KeyCoder.Plain();
    private @Nullable KeyIndex index;
    private @Nullable Marks marks;

    /** Takes over {@code parts}. */
    public JoinTable(RightSide side, List<Collected> parts, MemoryPool pool) {
        Collected collected = Collected.inOrder(parts);
        if (collected.rows() > Integer.MAX_VALUE) {
            collected.release();
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "the side of a join that is kept in memory has over 2,147,483,647 rows");
        }
        this.side = side;
        this.memory = new Scratch(pool);
        this.building = memory.child();
        this.rows = new BuildRows(building.hold(collected));
        this.filters = new KeyFilter[side.keys().size()];
        this.bounds = new KeyBounds[side.keys().size()];
        Arrays.setAll(bounds, key -> IntegerKeys.covers(keyType(key)) ? KeyBounds.NONE : null);
    }

    public List<Phase> phases(Run run, Meter meter) {
        int keys = side.keys().size();
        int partitions = PartitionedIndex.partitionsFor(rows.size());
        // A small table is built by one task, which wakes no other.
        boolean small = rows.units() <= 1;
        List<Phase> phases = List.of(
                new Phase(1, (_, _) -> allocate()),
                new Phase(rows.units(), this::copy),
                new Phase(1, (_, scratch) -> choose(run, scratch)),
                new Phase(keys == 0 ? 0 : rows.units(), this::scatter),
                new Phase(keys == 0 ? 0 : keys + partitions, this::fill),
                new Phase(1, (_, _) -> finish(meter)));
        return small ? List.of(Phase.serial(phases)) : phases;
    }

    public int size() {
        return rows.size();
    }

    /** In lane form. */
    public FlatColumn column(int column) {
        return rows.column(column);
    }

    public boolean hasNullKey(int key) {
        FlatColumn column = keyColumn(key);
        return column.validity() != null && Bits.count(column.validity().address(), size()) < size();
    }

    /** Whether rows that {@link #find} pairs have equal keys, rather than only equal hashes. */
    public boolean isExact() {
        return !(coder instanceof KeyCoder.Hashed);
    }

    /** @param keys the positions of the batch's key columns, of which there is at least one */
    public Matches find(Batch batch, List<Integer> keys, Scratch scratch) {
        FlatColumn codes = coder.encode(batch, keys, scratch);
        return requireNonNull(index).find(codes, batch.selection().and(codes.validity(), scratch), scratch);
    }

    /** Null unless the rows are to be found by it, and not by {@link #find}. */
    public @Nullable OrderedIndex ordered() {
        return ordered;
    }

    /** Null if the key rules nothing out. */
    public @Nullable KeyFilter filter(int key) {
        return filters[key];
    }

    public Marks marks() {
        return requireNonNull(marks);
    }

    @Override
    protected void free() {
        memory.close();
    }

    private void allocate() {
        rows.allocate(side.types(), memory);
        marks = side.wantsMarks() ? new Marks(size(), memory) : null;
        repeats = side.bounds().isEmpty() ? null : new KeyRepeats(size(), building);
    }

    private void copy(int unit, Scratch scratch) {
        rows.copy(unit);
        Batch batch = rows.unit(unit, scratch);
        if (repeats != null) {
            repeats.add(
                    new KeyCoder.Hashed(side.nullsMatch())
                            .encode(batch, side.keys(), scratch)
                            .address(),
                    batch.size());
        }
        for (int key = 0; key < bounds.length; key++) {
            if (IntegerKeys.covers(keyType(key))) {
                KeyBounds found = KeyBounds.of(batch.flat(side.keys().get(key)), scratch);
                synchronized (bounds) {
                    bounds[key] = found.union(requireNonNull(bounds[key]));
                }
            }
        }
    }

    private void choose(Run run, Scratch scratch) {
        List<Boolean> nullMatches = IntStream.range(0, bounds.length)
                .mapToObj(key -> side.nullsMatch().get(key) && hasNullKey(key))
                .toList();
        if (repeats != null && repeats.areWorthASearch()) {
            ordered = new OrderedIndex(side, rows, run, memory, scratch);
        } else if (!side.keys().isEmpty()) {
            chooseIndex(nullMatches);
        }
        for (int key = 0; key < bounds.length; key++) {
            if (side.wantsFilters() && !nullMatches.get(key)) {
                filters[key] = newFilter(key);
            }
        }
    }

    private void chooseIndex(List<Boolean> nullMatches) {
        KeyBounds codes = nullMatches.contains(true) ? null : chooseExactCoder();
        if (codes == null) {
            coder = new KeyCoder.Hashed(nullMatches);
        }
        if (codes != null && codes.suitBitmap(size())) {
            index = new DenseIndex(codes, rows, building, memory);
        } else {
            index = canMerge() ? new SortedIndex(keyColumn(0)) : new HashIndex(rows, building, memory);
        }
    }

    /** Returns the bounds of its codes, or null if there is no such coder. */
    private @Nullable KeyBounds chooseExactCoder() {
        List<KeyBounds> integers =
                Arrays.stream(bounds).filter(Objects::nonNull).toList();
        if (bounds.length == 1 || integers.size() < bounds.length) {
            return bounds.length == 1 ? bounds[0] : null;
        }
        KeyCoder.Packed packed = new KeyCoder.Packed(integers);
        coder = packed;
        return packed.bounds();
    }

    private boolean canMerge() {
        return side.leftSorted()
                && coder instanceof KeyCoder.Plain
                && !hasNullKey(0)
                && SortedIndex.ascends(keyColumn(0));
    }

    private KeyFilter newFilter(int key) {
        if (index instanceof DenseIndex dense && coder instanceof KeyCoder.Plain) {
            return new KeyFilter(keyType(key), bounds[key], dense.present());
        }
        KeySet set = KeyFilter.newSet(bounds[key], size(), memory);
        if (set != null) {
            unfilledFilters.add(key);
        }
        return new KeyFilter(keyType(key), bounds[key], set);
    }

    private void scatter(int unit, Scratch scratch) {
        if (index instanceof PartitionedIndex partitioned) {
            partitioned.scatter(unit, coder.encode(rows.unit(unit, scratch), side.keys(), scratch), scratch);
        }
    }

    /** The filters first, since each is one long job, and then the partitions. */
    private void fill(int unit, Scratch scratch) {
        if (unfilledFilters.contains(unit)) {
            for (int part = 0; part < rows.units(); part++) {
                requireNonNull(filters[unit])
                        .add(rows.unit(part, scratch), side.keys().get(unit), scratch);
                scratch.reset();
            }
        } else if (unit >= filters.length && index instanceof PartitionedIndex partitioned) {
            partitioned.index(unit - filters.length, scratch);
        }
    }

    private void finish(Meter meter) {
        building.close();
        meter.note(ordered != null ? ordered.method() : index != null ? index.method() : "for a nested loop");
    }

    private Type keyType(int key) {
        return side.types().get(side.keys().get(key));
    }

    public FlatColumn keyColumn(int key) {
        return rows.column(side.keys().get(key));
    }
}
