package dev.gatun.exchange;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchStore;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted streams into one, stably. The last column of each batch is its rows' keys, as a BLOB without nulls
 * that orders by bytes; it is dropped from the output. No batch is empty.
 *
 * <p>When one stream keeps winning, the end of its run is found by search, and a long run is passed on uncopied.
 * While the merge waits for one stream, the rings of the others grow: otherwise streams with long disjoint runs
 * would let only one producer work at a time.
 */
public final class GatherMerge implements AutoCloseable {
    private static final int WINS_BEFORE_SEARCH = 8;
    private static final int LONG_RUN = 256;

    private final List<Cursor> cursors;
    private final int batchRows;
    private final RingBudget budget;
    private final LoserTree tree;
    /** The streams that need a new batch before a winner is known. */
    private final BitSet exhausted = new BitSet();

    private boolean started;

    public GatherMerge(List<? extends Feed<DenseBatch>> streams, int batchRows, RingBudget budget) {
        if (streams.isEmpty()) {
            throw new IllegalArgumentException("streams is empty");
        }
        this.cursors = streams.stream().map(Cursor::new).toList();
        this.batchRows = batchRows;
        this.budget = budget;
        this.tree = new LoserTree(streams.size());
        exhausted.set(0, streams.size());
    }

    /** The error for rows of stream number {@code stream}, from 0, that are out of order. */
    public static GatunException unsorted(int stream) {
        return new GatunException(
                ErrorCode.INVALID_DATA, "input " + (stream + 1) + " of the merge is not sorted by the merge keys");
    }

    /**
     * The next rows, alive until {@code scratch} is reset. If null, the merge {@linkplain #isFinished is finished} or
     * a stream will wake its consumer.
     */
    public @Nullable Batch poll(Scratch scratch) {
        if (!refill()) {
            cursors.forEach(cursor -> cursor.stream.grow(budget));
            return null;
        }
        if (isFinished()) {
            return null;
        }
        int winner = tree.winner();
        Cursor cursor = cursors.get(winner);
        int end = endOfRun(winner);
        return end - cursor.row >= LONG_RUN || end - cursor.row == cursor.size
                ? passOn(winner, end, scratch)
                : interleave(scratch);
    }

    public boolean isFinished() {
        return started && exhausted.isEmpty() && tree.isEnded(tree.winner());
    }

    @Override
    public void close() {
        for (Cursor cursor : cursors) {
            cursor.load(null);
            cursor.stream.close();
        }
    }

    private boolean refill() {
        if (exhausted.isEmpty()) {
            return true;
        }
        for (int index = exhausted.nextSetBit(0); index >= 0; index = exhausted.nextSetBit(index + 1)) {
            Cursor cursor = cursors.get(index);
            DenseBatch next = cursor.stream.poll();
            if (next != null) {
                boolean inOrder = cursor.isFollowedBy(next);
                cursor.load(next);
                if (!inOrder) {
                    throw unsorted(index);
                }
                tree.setKey(index, cursor.key(0));
                exhausted.clear(index);
            } else if (cursor.stream.isFinished()) {
                cursor.load(null);
                tree.setEnded(index);
                exhausted.clear(index);
            }
        }
        if (!exhausted.isEmpty()) {
            return false;
        }
        if (started) {
            tree.replay();
        } else {
            tree.build();
            started = true;
        }
        return true;
    }

    /** The first row of the winner's batch that another stream comes before. */
    private int endOfRun(int winner) {
        Cursor cursor = cursors.get(winner);
        int rival = tree.runnerUp();
        if (rival < 0) {
            return cursor.size;
        }
        int wins = cursor.row;
        int step = 1;
        while (wins + step < cursor.size && tree.precedes(winner, cursor.key(wins + step), rival)) {
            wins += step;
            step *= 2;
        }
        int loses = Math.min(wins + step, cursor.size);
        while (loses - wins > 1) {
            int middle = (wins + loses) >>> 1;
            if (tree.precedes(winner, cursor.key(middle), rival)) {
                wins = middle;
            } else {
                loses = middle;
            }
        }
        return loses;
    }

    private Batch passOn(int winner, int end, Scratch scratch) {
        Cursor cursor = cursors.get(winner);
        List<FlatColumn> columns = scratch.hold(cursor.share()).columns();
        Selection run = Selection.range(cursor.row, end, cursor.size, scratch);
        advance(winner, cursor, end);
        return Batch.of(columns.subList(0, columns.size() - 1), run, scratch);
    }

    /** Picks rows until the batch is full, a stream needs a new batch, or a long run starts. */
    private Batch interleave(Scratch scratch) {
        BatchStore store = scratch.hold(new BatchStore());
        int[] numbers = new int[cursors.size()];
        Arrays.fill(numbers, -1);
        long references = scratch.allocate(8L * batchRows).address();
        int count = 0;
        int previous = tree.winner();
        int wins = -1;
        boolean more = true;
        while (more && count < batchRows) {
            int winner = tree.winner();
            Cursor cursor = cursors.get(winner);
            // Without a branch: which stream wins is what cannot be predicted.
            wins = (wins + 1) & (((winner ^ previous) - 1) >> 31);
            previous = winner;
            int run = wins < WINS_BEFORE_SEARCH ? 1 : endOfRun(winner) - cursor.row;
            if (run >= LONG_RUN) {
                break;
            }
            if (numbers[winner] < 0) {
                numbers[winner] = store.add(cursor.share());
            }
            int end = cursor.row + Math.min(run, batchRows - count);
            for (int row = cursor.row; row < end; row++) {
                Raw.putLong(references + 8L * count++, BatchStore.reference(numbers[winner], row));
            }
            more = advance(winner, cursor, end);
        }
        int rows = count;
        return new Batch(
                store.batches().getFirst().columns().size() - 1,
                Selection.all(rows, scratch),
                (column, _, _) -> store.take(column, references, rows, scratch),
                scratch);
    }

    /** Moves the winner to {@code row}, and returns whether the next winner is known. */
    private boolean advance(int winner, Cursor cursor, int row) {
        cursor.row = row;
        if (row == cursor.size) {
            exhausted.set(winner);
            return false;
        }
        tree.setKey(winner, cursor.key(row));
        tree.replay();
        return true;
    }

    /** A stream, and the batch of it that is being merged. */
    private static final class Cursor {
        final Feed<DenseBatch> stream;
        int row;
        int size;
        private @Nullable DenseBatch batch;
        private long keys;

        Cursor(Feed<DenseBatch> stream) {
            this.stream = stream;
        }

        long key(int at) {
            return keys + (long) Views.BYTES * at;
        }

        boolean isFollowedBy(DenseBatch next) {
            return size == 0
                    || Views.compare(key(size - 1), next.columns().getLast().address()) <= 0;
        }

        /** The batch, with a new hold for the caller. */
        DenseBatch share() {
            requireNonNull(batch).retain();
            return batch;
        }

        void load(@Nullable DenseBatch next) {
            if (batch != null) {
                batch.release();
            }
            batch = next;
            row = 0;
            size = next == null ? 0 : next.size();
            keys = next == null ? 0 : next.columns().getLast().address();
        }
    }
}
