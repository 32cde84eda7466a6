package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.aggregate.holistic.GroupLists;
import dev.gatun.aggregate.holistic.Rope;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;

/** Keeps every row's arguments, and puts them in order at the end. State: a {@link Rope} of {@link Records}. */
abstract class Collector extends Accumulator {
    final Records records;
    final Rope rope;
    private final boolean skipsNulls;

    Collector(Place place, boolean skipsNulls) {
        super(place);
        this.records = new Records(place, place.arguments(), place.order());
        this.rope = new Rope(records.bytes);
        this.skipsNulls = skipsNulls;
    }

    /** The results, from each group's records in order. */
    abstract Column finish(GroupLists lists, Retained owner, Run run, Scratch scratch);

    @Override
    public final int stateBytes() {
        return rope.stateBytes();
    }

    @Override
    protected int pointerAt() {
        return 0;
    }

    @Override
    public final void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection kept = kept(batch, selection, scratch);
        long rows = kept.rows();
        long packed = pack(batch, kept, memory, scratch);
        for (int i = 0; i < kept.count(); i++) {
            records.copy(packed + (long) records.bytes * i, rope.append(state(groups, Selection.row(rows, i)), memory));
        }
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection kept = kept(batch, selection, scratch);
        rope.appendAll(group + offset, pack(batch, kept, memory, scratch), kept.count(), memory);
    }

    @Override
    public final void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            rope.join(state(targets, i), state(sources, i), memory);
        }
    }

    @Override
    public final Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        Rope.Reader reader = rope.new Reader();
        reader.prefetch(groups, count, offset);
        GroupLists lists = GroupLists.allocate(count, group -> reader.open(state(groups, group)), scratch);
        long spare =
                records.hasKeys() ? 0 : scratch.allocate(8L * lists.total()).address();
        for (int group = 0; group < count; group++) {
            run.checkAlive();
            reader.open(state(groups, group));
            reader.listTo(lists.itemsOf(group));
            if (!records.hasKeys()) {
                InputOrder.restore(lists.itemsOf(group), lists.size(group), spare);
            }
        }
        return finish(records.hasKeys() ? records.sorted(lists, owner, run, scratch) : lists, owner, run, scratch);
    }

    private Selection kept(Batch batch, Selection selection, Scratch scratch) {
        return skipsNulls ? selection.and(validity(batch, column), scratch) : selection;
    }

    private long pack(Batch batch, Selection rows, StateMemory memory, Scratch scratch) {
        long packed = rows.isEmpty() ? 0 : records.pack(batch, rows.rows(), rows.count(), scratch);
        records.own(packed, rows.count(), memory);
        return packed;
    }
}
