package dev.gatun.store;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.ScanFilter;
import dev.gatun.search.KeySearch;
import dev.gatun.search.SortedKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** The rows that an index finds in one version of a table, unless they are too many to be worth it. */
public final class IndexHits {
    private final List<Chunk> chunks;
    private final int most;
    /** Each a chunk's place, and a row of it in the low half. */
    private long[] hits = new long[16];

    private int count;

    /** @param most how many rows to accept */
    public IndexHits(List<Chunk> chunks, int most) {
        this.chunks = chunks;
        this.most = most;
    }

    /**
     * Returns false if the rows are too many.
     *
     * @param places where each of the run's chunks is in the version, or -1
     */
    public boolean add(IndexRun run, int[] places, IndexQuery query) {
        ScanFilter.First first = query.first();
        if (first != null) {
            return addFirst(run, places, first);
        }
        if (query.searches() > most) {
            return false;
        }
        KeySearch search = query.search(run);
        long total = count;
        for (int i = 0; i < query.searches(); i++) {
            total += search.end(i) - search.start(i);
        }
        for (int i = 0; total <= most && i < query.searches(); i++) {
            add(run, places, search.start(i), search.end(i));
        }
        return total <= most;
    }

    /** The rows found, and all those of the chunks at {@code whole}, in the table's order. */
    public List<RowBlock> blocks(int[] whole, IntFunction<RowBlock> blockAt, int batchRows) {
        Arrays.sort(hits, 0, count);
        List<RowBlock> blocks = new ArrayList<>();
        int next = 0;
        for (int first = 0, end = 0; first < count; first = end) {
            int place = NumberedBlock.chunkOf(hits[first]);
            while (end < count && hits[end] - hits[first] < batchRows) {
                end++;
            }
            while (next < whole.length && whole[next] < place) {
                blocks.add(blockAt.apply(whole[next++]));
            }
            blocks.add(new Picked(blockAt.apply(place), hits, first, end));
        }
        Arrays.stream(whole, next, whole.length).mapToObj(blockAt).forEach(blocks::add);
        return blocks;
    }

    /** Whole groups of equal keys from one end, until they have enough live rows; and the nulls, if they can come first. */
    private boolean addFirst(IndexRun run, int[] places, ScanFilter.First first) {
        SortedKeys keys = run.keys();
        int groups = keys.groups();
        int values = keys.hasNullGroup() ? groups - 1 : groups;
        long wanted = count + first.rows();
        for (int step = 0; step < groups; step++) {
            int rank = first.nullsFirst() && values < groups ? step - 1 : step;
            int group = rank < 0 || rank == values ? values : first.descending() ? values - 1 - rank : rank;
            if (keys.groupStart(group + 1) - keys.groupStart(group) > most - count || step > most) {
                return false;
            }
            add(run, places, keys.groupStart(group), keys.groupStart(group + 1));
            if (count >= wanted) {
                break;
            }
        }
        return true;
    }

    private void add(IndexRun run, int[] places, int start, int end) {
        if (count + end - start > hits.length) {
            hits = Arrays.copyOf(hits, 2 * (count + end - start));
        }
        for (int position = start; position < end; position++) {
            int row = run.rowAt(position);
            int chunk = run.chunkOf(row);
            int offset = row - run.firstRow(chunk);
            if (places[chunk] >= 0 && chunks.get(places[chunk]).isLive(offset)) {
                hits[count++] = (long) places[chunk] << Integer.SIZE | offset;
            }
        }
    }

    /** The stretch of a chunk from one hit to a later one, in which only the hits are selected. */
    private static final class Picked implements RowBlock {
        private final RowBlock chunk;
        private final long[] hits;
        private final int first;
        private final int end;

        Picked(RowBlock chunk, long[] hits, int first, int end) {
            this.chunk = chunk;
            this.hits = hits;
            this.first = first;
            this.end = end;
        }

        @Override
        public long rows() {
            return hits[end - 1] - hits[first] + 1;
        }

        @Override
        public long bytes() {
            return chunk.bytes() * (end - first) / chunk.rows();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            Batch batch = chunk.read(NumberedBlock.rowOf(hits[first]) + offset, count, scratch);
            Buffer picked = Bits.filled(count, false, scratch);
            for (int hit = first; hit < end; hit++) {
                long row = hits[hit] - hits[first] - offset;
                if (row >= 0 && row < count) {
                    Bits.set(picked.address(), row, true);
                }
            }
            batch.narrow(batch.selection().and(picked, scratch));
            return batch;
        }
    }
}
