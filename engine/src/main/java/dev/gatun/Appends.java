package dev.gatun;

import dev.gatun.column.Batch;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.file.CommonTypes;
import dev.gatun.memory.Scratch;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.TableSource;
import dev.gatun.table.Load;
import dev.gatun.table.MemoryTable;
import dev.gatun.type.Field;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Appends Arrow data to tables. Its columns go by name, and must fit the table's without loss. */
record Appends(Engine engine) {
    /** Returns the number of rows. */
    long append(String name, TableSource rows, @Nullable RowBlock whole) {
        try (Lease catalog = engine.lease()) {
            MemoryTable table = engine.loads().target(name, null, catalog);
            catalog.settle();
            List<Expression> columns = fit(rows.schema(), table);
            if (whole == null || whole.rows() > Batch.DEFAULT_ROWS) {
                LogicalPlan plan = new LogicalPlan.Project(
                        LogicalPlan.Scan.of(rows), columns, table.schema().names());
                return engine.loads().append(table, plan, catalog);
            }
            // One batch is not worth a plan.
            try (Load load = new Load(table);
                    Scratch scratch = new Scratch(engine.memory())) {
                Batch batch = whole.read(0, (int) whole.rows(), scratch);
                load.add(new Evaluator(columns, scratch).project(batch, scratch), scratch);
                return load.commit();
            }
        }
    }

    private static List<Expression> fit(Schema given, MemoryTable table) {
        List<Integer> unused =
                new ArrayList<>(IntStream.range(0, given.size()).boxed().toList());
        List<Expression> columns = new ArrayList<>();
        for (Field column : table.schema().fields()) {
            Integer source = first(unused, given, column.name()::equals)
                    .or(() -> first(unused, given, column.name()::equalsIgnoreCase))
                    .orElseThrow(() -> misfit(table, "it lacks the column \"" + column.name() + "\""));
            unused.remove(/* element */ source);
            columns.add(widened(new Expression.Input(source, given.field(source).type()), column, table));
        }
        if (!unused.isEmpty()) {
            throw misfit(
                    table,
                    "it has the extra column \""
                            + given.field(unused.getFirst()).name() + "\"");
        }
        return columns;
    }

    private static Optional<Integer> first(List<Integer> columns, Schema schema, Predicate<String> name) {
        return columns.stream()
                .filter(column -> name.test(schema.field(column).name()))
                .findFirst();
    }

    private static Expression widened(Expression values, Field column, MemoryTable table) {
        if (values.type().equals(column.type())) {
            return values;
        }
        if (!holds(column.type(), values.type())) {
            throw misfit(
                    table,
                    "its column \"%s\" is %s, which the table's %s may not hold. INSERT can cast it"
                            .formatted(column.name(), values.type(), column.type()));
        }
        return EngineCasts.cast(values, column.type());
    }

    private static boolean holds(Type column, Type values) {
        // The common type of these can round a rare value, also inside a nested one.
        boolean mayRound =
                values instanceof NestedType || (values == PrimitiveType.BIGINT && column == PrimitiveType.DOUBLE);
        return !mayRound && CommonTypes.lossless(column, values).equals(Optional.of(column));
    }

    private static GatunException misfit(MemoryTable table, String cause) {
        return new GatunException(ErrorCode.TYPE_MISMATCH, "cannot append the batch to \"" + table + "\": " + cause);
    }
}
