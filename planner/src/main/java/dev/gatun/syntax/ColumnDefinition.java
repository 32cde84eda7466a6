package dev.gatun.syntax;

import org.jspecify.annotations.Nullable;
import dev.gatun.type.Type;
/** @param defaultValue computed for each row that an INSERT gives no value; without one the value is null */
public record ColumnDefinition(String name, Type type, boolean notNull, @Nullable Term defaultValue) {}
