package dev.gatun.aggregate.sketch;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.key.Hashing;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;

/**
 * A HyperLogLog sketch (Flajolet et al., 2007) with Ertl's estimator (2017), whose standard error is 1.6%. A value's
 * <em>code</em> is 26 bits of its hash over the rank of the rest. While codes are few they are kept in a hash set, and
 * counted, so that small groups take little memory. State: the address of the set or of the registers, the number of
 * codes, and the number of slots, which is -1 for registers.
 */
final class HyperLogLog extends Accumulator {
    private static final int SIZE = 8;
    private static final int SLOTS = 12;
    private static final int DENSE = -1;
    private static final int REGISTERS = 1 << 12;
    private static final int RANK_BITS = 6;
    private static final int HASH_BITS = Integer.SIZE - RANK_BITS;
    private static final int FIRST_SLOTS = 8;
    private static final int MOST_SLOTS = 512;

    HyperLogLog(Place place) {
        super(place);
    }

    @Override
    public int stateBytes() {
        return 16;
    }

    @Override
    protected int pointerAt() {
        return 0;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        addRows(codes(batch, defined, scratch), defined.rowsUnlessAll(), defined.count(), groups, memory);
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        if (Raw.getInt(group + offset + SLOTS) != DENSE) {
            super.updateOne(batch, selection, group, memory, scratch);
            return;
        }
        Selection defined = defined(batch, selection, scratch);
        raiseAll(Raw.getLong(group + offset), codes(batch, defined, scratch), defined.count());
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long target = state(targets, i);
            long source = state(sources, i);
            if (Raw.getInt(source + SLOTS) != DENSE) {
                addAll(target, Raw.getLong(source), Raw.getInt(source + SLOTS), memory);
                continue;
            }
            if (Raw.getInt(target + SLOTS) != DENSE) {
                resize(target, DENSE, memory);
            }
            long from = Raw.getLong(source);
            long to = Raw.getLong(target);
            for (int at = 0; at < REGISTERS; at += 8) {
                Raw.putLong(to + at, greaterBytes(Raw.getLong(to + at), Raw.getLong(from + at)));
            }
        }
    }

    @Override
    public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn counts = FlatColumn.allocate(PrimitiveType.BIGINT, count, scratch);
        for (int i = 0; i < count; i++) {
            long state = state(groups, i);
            Raw.putLong(
                    counts.address(i),
                    Raw.getInt(state + SLOTS) == DENSE ? estimate(Raw.getLong(state)) : Raw.getInt(state + SIZE));
        }
        return counts;
    }

    /** The address of an int for each selected row. */
    private long codes(Batch batch, Selection defined, Scratch scratch) {
        FlatColumn values = batch.flat(column);
        long codes = scratch.allocate(4L * defined.count()).address();
        if (values.layout().width() < 16) {
            encode(values.layout(), values.address(), defined.rowsUnlessAll(), defined.count(), codes);
            return codes;
        }
        long hashes = scratch.allocate(8L * batch.size()).fill(0).address();
        Hashing.mixRows(hashes, Normal.ofWide(values, defined, scratch), defined.rows(), defined.count());
        encode(Layout.I64, hashes, defined.rowsUnlessAll(), defined.count(), codes);
        return codes;
    }

    private void addRows(long codes, long rows, int count, long groups, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            add(state(groups, Selection.rowOrIndex(rows, i)), Raw.getInt(codes + 4L * i), memory);
        }
    }

    private static void raiseAll(long registers, long codes, int count) {
        for (int i = 0; i < count; i++) {
            raise(registers, Raw.getInt(codes + 4L * i));
        }
    }

    /** No code is 0. */
    private static void encode(Layout layout, long values, long rows, int count, long codes) {
        for (int i = 0; i < count; i++) {
            long hash = Hashing.finish(Hashing.ofInteger(Normal.read(layout, values, Selection.rowOrIndex(rows, i))));
            int rank = Long.numberOfLeadingZeros(hash | 1L << (HASH_BITS - 1)) + 1;
            Raw.putInt(codes + 4L * i, (int) hash << RANK_BITS | rank);
        }
    }

    private static void add(long state, int code, StateMemory memory) {
        if (Raw.getInt(state + SLOTS) == DENSE) {
            raise(Raw.getLong(state), code);
        } else {
            addToSet(state, code, memory);
        }
    }

    private static void raise(long registers, int code) {
        long register = registers + ((code >>> RANK_BITS) & (REGISTERS - 1));
        int rank = code & ((1 << RANK_BITS) - 1);
        Raw.putByte(register, (byte) Math.max(rank, Raw.getByte(register)));
    }

    private static void addToSet(long state, int code, StateMemory memory) {
        int slots = Raw.getInt(state + SLOTS);
        long set = Raw.getLong(state);
        for (int probe = 0; probe != slots; probe++) {
            long at = set + 4L * (((code >>> RANK_BITS) + probe) & (slots - 1));
            if (Raw.getInt(at) == code) {
                return;
            }
            if (Raw.getInt(at) == 0) {
                if (2 * Raw.getInt(state + SIZE) == slots) {
                    break;
                }
                Raw.putInt(at, code);
                Raw.putInt(state + SIZE, Raw.getInt(state + SIZE) + 1);
                return;
            }
        }
        resize(state, slots == MOST_SLOTS ? DENSE : Math.max(FIRST_SLOTS, 4 * slots), memory);
        add(state, code, memory);
    }

    private static void resize(long state, int slots, StateMemory memory) {
        long old = Raw.getLong(state);
        int oldSlots = Raw.getInt(state + SLOTS);
        long bytes = slots == DENSE ? REGISTERS : 4L * slots;
        Raw.putLong(state, memory.allocate(bytes));
        Raw.fill(Raw.getLong(state), bytes, (byte) 0);
        Raw.putInt(state + SIZE, 0);
        Raw.putInt(state + SLOTS, slots);
        addAll(state, old, oldSlots, memory);
    }

    private static void addAll(long state, long set, int slots, StateMemory memory) {
        for (int slot = 0; slot < slots; slot++) {
            if (Raw.getInt(set + 4L * slot) != 0) {
                add(state, Raw.getInt(set + 4L * slot), memory);
            }
        }
    }

    /** The greater of each pair of bytes, which are below 128. */
    private static long greaterBytes(long left, long right) {
        long signs = 0x8080_8080_8080_8080L;
        long leftWins = ((((left | signs) - right) & signs) >>> 7) * 0xFF;
        return (left & leftWins) | (right & ~leftWins);
    }

    /** Without the correction for full registers, which takes over 2^50 values to matter. */
    private static long estimate(long registers) {
        double sum = 0;
        int empty = 0;
        for (int register = 0; register < REGISTERS; register++) {
            int rank = Raw.getByte(registers + register);
            sum += rank == 0 ? 0 : Double.longBitsToDouble((long) (Double.MAX_EXPONENT - rank) << 52);
            empty += rank == 0 ? 1 : 0;
        }
        double share = (double) empty / REGISTERS;
        double sigma = share;
        for (double weight = 1; share > 0 && share < 1; weight *= 2) {
            share *= share;
            sigma += share * weight;
        }
        return Math.round(REGISTERS / (2 * Math.log(2)) * REGISTERS / (sum + REGISTERS * sigma));
    }
}
