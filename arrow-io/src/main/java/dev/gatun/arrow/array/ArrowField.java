package dev.gatun.arrow.array;

import dev.gatun.error.GatunException;
import dev.gatun.type.Field;
import dev.gatun.type.Schema;
import java.util.List;

/** A column of Arrow data. */
public record ArrowField(String name, Encoding encoding) {
    public static Schema toSchema(List<ArrowField> fields) {
        return new Schema(fields.stream()
                .map(field -> new Field(field.name(), field.encoding().type()))
                .toList());
    }

    /** {@code failure}, saying that it happened in this column of {@code origin}. */
    public GatunException locate(String origin, GatunException failure) {
        return new GatunException(
                failure.code(), "%s, column \"%s\": %s".formatted(origin, name, failure.getMessage()), failure);
    }
}
