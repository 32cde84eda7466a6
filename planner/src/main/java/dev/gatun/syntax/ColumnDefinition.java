package dev.gatun.syntax;

import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/** @param defaultValue computed for each row that an INSERT gives no value; without one the value is null */
public record ColumnDefinition(
        String name, Type type, boolean notNull, @Nullable Term defaultValue) {}
