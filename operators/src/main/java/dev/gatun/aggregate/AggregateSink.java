package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.row.PartitionedRows;
import dev.gatun.schedule.Progress;
import org.jspecify.annotations.Nullable;

/** The first step of an aggregation: each task folds its rows into groups of its own, and sends them at the end. */
public record AggregateSink(Aggregation aggregation) implements Sink<PartialAggregate> {
    @Override
    public Local open(Run run, Outlet<PartialAggregate> outlet) {
        return new Task(aggregation, run, outlet);
    }

    private static final class Task implements Local {
        private static final int CACHED_GROUPS = 1 << 12;

        private final Aggregation aggregation;
        private final Outlet<PartialAggregate> outlet;
        private final Scratch lasting;
        private final PartitionedRows rows;
        private final StateMemory memory;
        private final GroupTable table;
        private final FewGroups few;
        private final DirectIndex direct;
        private final KeyRuns runs;
        private @Nullable Evaluator inputs;
        private long onlyGroup;
        private long rowsSeen;

        @SuppressWarnings("unused")
        private long touched;

        /** Allocates no native memory, which nothing would free if it failed halfway. */
        Task(Aggregation aggregation, Run run, Outlet<PartialAggregate> outlet) {
            this.aggregation = aggregation;
            this.outlet = outlet;
            this.lasting = new Scratch(run.memory());
            this.rows = lasting.hold(new PartitionedRows(aggregation.keys, aggregation.rowBytes(), run.memory()));
            this.memory = lasting.hold(new StateMemory(run.memory()));
            this.table = new GroupTable(aggregation.keys, rows, run.memory());
            this.few = new FewGroups(aggregation.keyCount, table);
            this.runs = new KeyRuns(aggregation.keyCount, table);
            this.direct = new DirectIndex(aggregation.keyCount, table, run);
        }

        @Override
        public void push(Batch input, Scratch scratch) {
            if (inputs == null) {
                inputs = new Evaluator(aggregation.states.inputs(), lasting);
            }
            Batch batch = inputs.project(input, scratch);
            Accumulators.Position position = new Accumulators.Position(outlet.position(), rowsSeen);
            rowsSeen += batch.size();
            if (aggregation.keyCount == 0) {
                few.whole(batch, onlyGroup());
            }
            if (aggregation.keyCount == 0 || few.split(batch, scratch)) {
                aggregation.states.updateParts(
                        batch, few.parts, few.partGroups, few.partCount, position, memory, scratch);
                return;
            }
            long groups = scratch.allocate(8L * batch.size()).address();
            if (!direct.assign(batch, groups, scratch) && !runs.assign(batch, groups, scratch)) {
                table.assign(batch, batch.selection().rows(), batch.selection().count(), groups, scratch);
            }
            if (rows.size() > CACHED_GROUPS) {
                touched = aggregation.states.prefetch(batch.selection(), groups);
            }
            aggregation.states.update(batch, batch.selection(), groups, position, memory, scratch);
        }

        @Override
        public Progress finish(Scratch scratch) {
            if (aggregation.keyCount == 0) {
                // The one group exists even if no row does.
                onlyGroup();
            }
            PartialAggregate groups = new PartialAggregate(rows, memory, table.isExact());
            groups.retain();
            outlet.send(groups, rows.size() * rows.rowBytes());
            return Progress.FINISHED;
        }

        @Override
        public void close() {
            direct.close();
            table.close();
            lasting.close();
        }

        private long onlyGroup() {
            if (onlyGroup == 0) {
                onlyGroup = rows.add(
                        lasting.allocate(aggregation.keys.bytes()).fill(0).address());
            }
            return onlyGroup;
        }
    }
}
