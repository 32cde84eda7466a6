package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.TableKey;
import dev.gatun.table.MemoryTable;
import dev.gatun.table.Storage;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Refuses rows that would repeat a key of their table. The new keys are joined with the table, whose
 * scan skips the chunks outside their range.
 */
record KeyCheck(Engine engine) implements Storage.KeyChecker {
    @Override
    public void check(MemoryTable table, TableSource old, TableSource added) {
        for (TableKey key : table.keys()) {
            try (RowCursor repeated = new RowCursor(engine.startOnceAsText(repeats(key, old, added).relation))) {
                if (repeated.next()) {
                    String values = IntStream.range(0, key.columns().size())
                            .mapToObj(repeated::getString)
                            .collect(Collectors.joining(", "));
                    throw new GatunException(
                            ErrorCode.INVALID_DATA, key + " of \"" + table + "\" would have (" + values + ") twice");
                }
            }
        }
    }

    private DataFrame repeats(TableKey key, TableSource old, TableSource added) {
        String[] names = IntStream.range(0, key.columns().size())
                .mapToObj(index -> "key" + index)
                .toArray(String[]::new);
        DataFrame fresh = keysOf(added, key, names);
        for (String name : names) {
            fresh = fresh.filter(Expressions.col(name).isNotNull());
        }
        return fresh.unionAll(keysOf(old, key, names).join(fresh, JoinType.SEMI, names))
                .groupBy(names)
                .aggregate(Expressions.count().as("rows"))
                .filter(Expressions.col("rows").gt(1))
                .limit(1);
    }

    private DataFrame keysOf(TableSource rows, TableKey key, String[] names) {
        return new DataFrame(engine, new Relation.Source(rows))
                .select(key.columns().toArray(String[]::new))
                .as("keys", names);
    }
}
