package dev.gatun.syntax;

import dev.gatun.type.Field;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param defaultValue computed for each row that an INSERT gives no value; without one the value is null */
public record ColumnDefinition(
        String name, Type type, boolean notNull, @Nullable Term defaultValue) {
    public static Schema schemaOf(List<ColumnDefinition> columns) {
        return new Schema(columns.stream()
                .map(column -> new Field(column.name, column.type))
                .toList());
    }
}
