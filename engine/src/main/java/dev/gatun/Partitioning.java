package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query made ready for PARTITION_BY.
 *
 * @param plan gives the columns of {@code data}, and then each of {@code keys} as text
 */
record Partitioning(LogicalPlan plan, Schema data, List<Field> keys) {
    /** @param keepKeys whether the files have the partition columns too */
    static Partitioning of(LogicalPlan query, List<String> names, boolean keepKeys) {
        Schema schema = query.schema();
        List<Integer> keys = names.stream().map(name -> find(name, schema)).toList();
        if (Set.copyOf(keys).size() < keys.size()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "PARTITION_BY names a column twice");
        }
        List<Integer> data = IntStream.range(0, schema.size())
                .filter(column -> keepKeys || !keys.contains(column))
                .boxed()
                .toList();
        if (data.isEmpty()) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "PARTITION_BY leaves no column for the files. Add the option WRITE_PARTITION_COLUMNS");
        }
        List<Expression> columns = Plans.columns(query);
        List<Expression> values = Stream.concat(
                        data.stream().map(columns::get),
                        keys.stream().map(key -> EngineCasts.cast(columns.get(key), PrimitiveType.VARCHAR)))
                .toList();
        return new Partitioning(
                Plans.project(query, values),
                schema.select(data),
                schema.select(keys).fields());
    }

    private static int find(String name, Schema schema) {
        int column = IntStream.range(0, schema.size())
                .filter(index -> schema.field(index).name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new GatunException(
                        ErrorCode.NOT_FOUND,
                        "the PARTITION_BY column \"" + name + "\" is not among " + String.join(", ", schema.names())));
        Type type = schema.field(column).type();
        try {
            // The folders' names are read back by way of the type's.
            new EngineCasts().type(type.toString());
            return column;
        } catch (GatunException _) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED,
                    "PARTITION_BY cannot take the " + type + " column \"" + name + "\". Cast it");
        }
    }
}
