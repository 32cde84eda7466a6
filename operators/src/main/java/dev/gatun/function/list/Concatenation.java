package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.function.nested.EndToEnd;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import java.util.List;

/** Joins lists or maps end to end. They differ in when the result is null. */
public enum Concatenation implements ListCall.Kernel {
    NULL_IF_ANY,
    NULL_IF_ALL,
    NEVER_NULL;

    @Override
    public Column apply(Operands call) {
        List<OpenLists> parts = call.allLists();
        List<FlatColumn> values = parts.stream().map(call::values).toList();
        Picks picks = new Picks(call, EndToEnd.of(values.getFirst().type(), values, call.scratch()));
        return picks.lists(defined(call, parts), row -> {
            for (int index = 0, base = 0; index < parts.size(); index++) {
                OpenLists lists = parts.get(index);
                if (!lists.isNull(row)) {
                    picks.addRun(base + lists.start(row), lists.length(row), 1);
                }
                base += values.get(index).size();
            }
        });
    }

    private Selection defined(Operands call, List<OpenLists> parts) {
        Scratch scratch = call.scratch();
        Selection rows = call.rows();
        if (this == NEVER_NULL) {
            return rows;
        }
        for (OpenLists lists : parts) {
            Buffer present = call.defined(lists.validity()).bitmap();
            rows = this == NULL_IF_ANY ? rows.and(present, scratch) : rows.andNot(present, scratch);
        }
        return this == NULL_IF_ANY ? rows : call.rows().andNot(rows.bitmap(), scratch);
    }
}
