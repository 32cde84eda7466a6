package dev.gatun.export;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Values;
import dev.gatun.column.Views;
import dev.gatun.exchange.Outlet;
import dev.gatun.key.Hashing;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts each chunk's rows by partition, and packs them. The columns after the data are the partitions' texts. */
record PartitionSink(PackedRows packing, int dataColumns) implements Sink<PartitionSink.Sorted> {
    /**
     * One partition's rows within a chunk.
     *
     * @param values nothing for NULL
     * @param bytes has room for a {@link Spill#LINK_BYTES link} before the rows
     */
    record Share(List<Optional<String>> values, int rows, Buffer bytes) {}

    record Sorted(Buffer memory, List<Share> shares) implements Retained {
        @Override
        public void retain() {
            memory.retain();
        }

        @Override
        public void release() {
            memory.release();
        }
    }

    /** A partition, known by the first row that was seen of it. */
    private static final class Group {
        final DenseBatch batch;
        final int row;
        final long hash;
        int rows;
        long bytes = Spill.LINK_BYTES;
        long next;

        Group(DenseBatch batch, int row, long hash) {
            this.batch = batch;
            this.row = row;
            this.hash = hash;
        }
    }

    @Override
    public Local open(Run run, Outlet<Sorted> outlet) {
        List<DenseBatch> batches = new ArrayList<>();
        return new Local() {
            @Override
            public void push(Batch batch, Scratch scratch) {
                List<FlatColumn> columns = IntStream.range(0, batch.width())
                        .mapToObj(column -> Flatten.compact(batch.flat(column), batch.selection(), scratch))
                        .toList();
                batches.add(new DenseBatch(batch.selection().count(), columns, 0));
                batches.getLast().retain();
            }

            @Override
            public void flush() {
                if (!batches.isEmpty()) {
                    Sorted sorted = sort(batches, run.memory());
                    outlet.send(sorted, sorted.memory().size());
                    close();
                }
            }

            @Override
            public void close() {
                batches.forEach(DenseBatch::release);
                batches.clear();
            }
        };
    }

    private Sorted sort(List<DenseBatch> batches, MemoryPool pool) {
        int rows = batches.stream().mapToInt(DenseBatch::size).sum();
        @Nullable Group[] table = new Group[4 * Integer.highestOneBit(rows)];
        List<Group> groups = new ArrayList<>();
        Group[] groupOfRow = new Group[rows];
        List<int[]> lengths = batches.stream().map(packing::lengths).toList();
        for (int index = 0, seen = 0; index < batches.size(); index++) {
            for (int row = 0; row < batches.get(index).size(); row++) {
                Group group = find(batches.get(index), row, table, groups);
                group.rows++;
                group.bytes += lengths.get(index)[row];
                groupOfRow[seen++] = group;
            }
        }
        try (Scratch holder = new Scratch(pool)) {
            Buffer memory = holder.hold(pool.allocate(
                    groups.stream().mapToLong(group -> group.bytes).sum()));
            List<Share> shares = new ArrayList<>();
            long offset = 0;
            for (Group group : groups) {
                shares.add(new Share(values(group), group.rows, memory.slice(offset, group.bytes)));
                group.next = memory.address() + offset + Spill.LINK_BYTES;
                offset += group.bytes;
            }
            for (int index = 0, seen = 0; index < batches.size(); index++) {
                long[] addresses = new long[batches.get(index).size()];
                for (int row = 0; row < addresses.length; row++) {
                    Group group = groupOfRow[seen++];
                    addresses[row] = group.next;
                    group.next += lengths.get(index)[row];
                }
                packing.pack(batches.get(index), addresses);
            }
            memory.retain();
            return new Sorted(memory, shares);
        }
    }

    private Group find(DenseBatch batch, int row, @Nullable Group[] table, List<Group> groups) {
        long hash = Hashing.SEED;
        for (int index = dataColumns; index < batch.columns().size(); index++) {
            FlatColumn key = batch.columns().get(index);
            hash = key.isNull(row) ? Hashing.mix(hash, 1) : Hashing.mixView(hash, key.address(row));
        }
        for (int slot = (int) Hashing.finish(hash) & (table.length - 1); ; slot = (slot + 1) & (table.length - 1)) {
            Group group = table[slot];
            if (group == null) {
                groups.add(new Group(batch, row, hash));
                table[slot] = groups.getLast();
                return groups.getLast();
            }
            if (group.hash == hash && hasValuesOf(group, batch, row)) {
                return group;
            }
        }
    }

    private boolean hasValuesOf(Group group, DenseBatch batch, int row) {
        for (int index = dataColumns; index < batch.columns().size(); index++) {
            FlatColumn known = group.batch.columns().get(index);
            FlatColumn key = batch.columns().get(index);
            boolean same = (known.isNull(group.row) || key.isNull(row))
                    ? known.isNull(group.row) == key.isNull(row)
                    : Views.equal(known.address(group.row), key.address(row));
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private List<Optional<String>> values(Group group) {
        List<Optional<String>> values = new ArrayList<>();
        for (FlatColumn key :
                group.batch.columns().subList(dataColumns, group.batch.columns().size())) {
            values.add(
                    Values.read(key, group.row) instanceof Value.Bytes text
                            ? Optional.of(text.text())
                            : Optional.empty());
        }
        return values;
    }
}
