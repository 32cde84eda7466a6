package dev.gatun.evaluate;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.column.Views;
import dev.gatun.expression.Comparison;
import dev.gatun.key.Hashing;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;

/** The constants of an IN list: a few are each compared by SIMD, and more are looked up in a hash table. */
final class ValueSet {
    private static final int FEW_NUMBERS = 24;
    private static final int FEW_WIDE_VALUES = 3;

    private final boolean hasNull;
    private final List<FlatColumn> few = new ArrayList<>();
    private final FlatColumn members;
    /** One more than the row of a member, or 0. */
    private final int[] slots;

    ValueSet(Type type, List<Value> values, Scratch lasting) {
        List<Value> present = values.stream()
                .filter(value -> !(value instanceof Value.Null))
                .distinct()
                .toList();
        hasNull = values.stream().anyMatch(Value.Null.class::isInstance);
        if (present.size() <= (Layout.of(type).width() == 16 ? FEW_WIDE_VALUES : FEW_NUMBERS)) {
            present.forEach(value -> few.add(Values.toColumn(type, List.of(value), lasting)));
        }
        members =
                Normal.ofWide(Values.toColumn(type, present, lasting), Selection.all(present.size(), lasting), lasting);
        slots = new int[8 * Integer.highestOneBit(present.size() + 1)];
        for (int row = 0; row < present.size(); row++) {
            slots[find(members, row)] = row + 1;
        }
    }

    /** True for a member; otherwise false, or null if the list holds a null. */
    FlatColumn test(FlatColumn column, Selection rows, Scratch scratch) {
        int size = rows.size();
        Buffer found = Bits.filled(size, false, scratch);
        if (members.size() == few.size()) {
            for (FlatColumn value : few) {
                Column constant = new ConstantColumn(value, size);
                FlatColumn same = Comparisons.compare(Comparison.EQUAL, column, constant, rows, scratch);
                found = Bits.or(found, same.data(), size, scratch);
            }
        } else {
            lookUp(Normal.ofWide(column, rows, scratch), rows.and(column.validity(), scratch), found.address());
        }
        return Node.booleans(found, Bits.bothValid(column.validity(), hasNull ? found : null, size, scratch), size);
    }

    private void lookUp(FlatColumn column, Selection defined, long found) {
        for (int start = 0; start < defined.size(); start += 64) {
            long result = 0;
            for (long rest = defined.word(start); rest != 0; rest &= rest - 1) {
                int row = start + Long.numberOfTrailingZeros(rest);
                result |= (long) Math.min(slots[find(column, row)], 1) << row;
            }
            Raw.putLong(found + (start >>> 3), result);
        }
    }

    /** The slot of the member that equals the row, or else the free slot where it would be. */
    private int find(FlatColumn column, int row) {
        boolean views = column.layout() == Layout.VIEW;
        long word = word(column, row);
        long hash = views ? Hashing.mixView(Hashing.SEED, column.address(row)) : Hashing.mix(Hashing.SEED, word);
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != 0
                && !(word == word(members, slots[slot] - 1) && sameRest(column, row, slots[slot] - 1))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean sameRest(FlatColumn column, int row, int member) {
        return switch (column.layout()) {
            case VIEW -> Views.equal(column.address(row), members.address(member));
            case I128 -> Raw.getLong(column.address(row) + 8) == Raw.getLong(members.address(member) + 8);
            default -> true;
        };
    }

    /** The value, or the first half of a 16-byte one. */
    private static long word(FlatColumn column, int row) {
        Layout layout = column.layout();
        return layout.width() == 16 ? Raw.getLong(column.address(row)) : Normal.read(layout, column.address(), row);
    }
}
