package dev.gatun.store;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strikes out the rows that each batch's last column numbers, and passes any other columns on as new rows. */
public final class Deletions implements Sink<ChunkSink.Piece> {
    private final List<Chunk> chunks;
    private final Sink<ChunkSink.Piece> newRows;
    private final Scratch holder;
    /** For each chunk, a bitmap of the rows that it has left, once it loses one. */
    private final @Nullable Buffer[] live;

    /** @param holder keeps what this makes, and has no other user while rows come */
    public Deletions(List<Chunk> chunks, Sink<ChunkSink.Piece> newRows, Scratch holder) {
        this.chunks = chunks;
        this.newRows = newRows;
        this.holder = holder;
        this.live = new Buffer[chunks.size()];
    }

    @Override
    public Local open(Run run, Outlet<ChunkSink.Piece> outlet) {
        Local next = newRows.open(run, outlet);
        return new Local() {
            @Override
            public void push(Batch batch, Scratch scratch) {
                int last = batch.width() - 1;
                strike(batch.flat(last), batch.selection());
                if (last > 0) {
                    next.push(batch.columns(last), scratch);
                }
            }

            @Override
            public void flush() {
                next.flush();
            }

            @Override
            public void close() {
                next.close();
            }
        };
    }

    /** The chunks without the struck rows. */
    public synchronized List<Chunk> survivors() {
        List<Chunk> survivors = new ArrayList<>();
        for (int place = 0; place < live.length; place++) {
            Buffer left = live[place];
            Chunk chunk = left == null
                    ? chunks.get(place)
                    : holder.hold(chunks.get(place).keeping(left));
            if (chunk.liveRows() > 0) {
                survivors.add(chunk);
            }
        }
        return survivors;
    }

    private synchronized void strike(FlatColumn numbers, Selection selection) {
        long rows = selection.rows();
        for (int index = 0; index < selection.count(); index++) {
            long number = Raw.getLong(numbers.address(Selection.row(rows, index)));
            int place = NumberedBlock.chunkOf(number);
            Buffer left = live[place];
            if (left == null) {
                left = chunks.get(place).copyOfLive(holder);
                live[place] = left;
            }
            Bits.set(left.address(), NumberedBlock.rowOf(number), false);
        }
    }
}
