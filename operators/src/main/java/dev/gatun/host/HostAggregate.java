package dev.gatun.host;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.HeapStates;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.Type;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate of the host program, bound to its types. A group's state is an object on the heap, made for its first
 * row, and the group's row holds only its handle.
 *
 * @param add from {@link #adding}
 */
public record HostAggregate(String name, RowCode add, States states) implements AggregateFunction {
    /** What is done to states other than adding a row. */
    public interface States {
        Object create() throws Exception;

        /** Leaves {@code source} as it is. */
        void merge(Object target, Object source) throws Exception;

        @Nullable
        Object result(Object state) throws Exception;

        Codec results();
    }

    /** Makes a body for {@link RowCode} of a method that takes a state and then the arguments. */
    public static MethodHandle adding(MethodHandle method) {
        MethodHandle state = RowCode.find(Groups.class, "stateOfRow")
                .asType(MethodType.methodType(method.type().parameterType(0), Object.class, int.class));
        return MethodHandles.collectArguments(method, 0, state);
    }

    @Override
    public Type resultType(List<Type> arguments) {
        return states.results().type();
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new Handles(this, place);
    }

    @Override
    public String toString() {
        return "aggregate " + name;
    }

    /** The states of the groups in a list. */
    static final class Groups {
        private final States states;
        private final long list;
        private final boolean oneForAll;
        private final int offset;
        private final StateMemory memory;
        private @Nullable Object only;

        Groups(States states, long list, boolean oneForAll, int offset, StateMemory memory) {
            this.states = states;
            this.list = list;
            this.oneForAll = oneForAll;
            this.offset = offset;
            this.memory = memory;
        }

        Object stateOfRow(int row) throws Exception {
            if (!oneForAll) {
                return stateAt(row);
            }
            if (only == null) {
                only = stateAt(0);
            }
            return only;
        }

        private Object stateAt(int index) throws Exception {
            long state = Raw.getLong(list + 8L * index) + offset;
            long handle = Raw.getLong(state);
            return handle != 0 ? HeapStates.get(handle) : create(state);
        }

        private Object create(long state) throws Exception {
            Object created = states.create();
            Raw.putLong(state, memory.objects().add(created));
            return created;
        }
    }

    private static final class Handles extends Accumulator {
        private final String what;
        private final RowCode add;
        private final States states;
        private final List<Integer> arguments;

        Handles(HostAggregate function, Place place) {
            super(place);
            this.what = function.toString();
            this.add = function.add;
            this.states = function.states;
            this.arguments = place.arguments();
        }

        @Override
        public int stateBytes() {
            return Long.BYTES;
        }

        @Override
        public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
            add(batch, selection, new Groups(states, groups, false, offset, memory), scratch);
        }

        @Override
        public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
            long list = scratch.allocate(Long.BYTES).address();
            Raw.putLong(list, group);
            add(batch, selection, new Groups(states, list, true, offset, memory), scratch);
        }

        @Override
        public void merge(long targets, long sources, int count, StateMemory memory) {
            Groups into = new Groups(states, targets, false, offset, memory);
            UserCode.run(what, memory.pool(), () -> {
                for (int i = 0; i < count; i++) {
                    long source = Raw.getLong(state(sources, i));
                    if (source != 0) {
                        states.merge(into.stateOfRow(i), HeapStates.get(source));
                    }
                }
            });
        }

        @Override
        public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
            Codec codec = states.results();
            Output output = new Output(FlatColumn.allocate(codec.type(), count, scratch), scratch);
            UserCode.run(what, scratch.pool(), () -> {
                for (int i = 0; i < count; i++) {
                    long handle = Raw.getLong(state(groups, i));
                    output.moveTo(i);
                    codec.write(handle == 0 ? null : states.result(HeapStates.get(handle)), output);
                }
            });
            return output.finish(null, List.of());
        }

        private void add(Batch batch, Selection selection, Groups groups, Scratch scratch) {
            add.accept(what, groups, arguments.stream().<Column>map(batch::flat).toList(), selection, scratch);
        }
    }
}
