package dev.gatun;

import dev.gatun.type.NestedType;
import dev.gatun.type.Schema;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;

/** A place to keep rows, from which they come back with their types. */
public enum Store {
    TABLE,
    ARROW,
    PARQUET,
    CSV,
    JSON;

    /** Keeps the rows of {@code query} under a new name, and returns the item of FROM that reads them. */
    public String keep(Gatun db, String query, String name, Path folder) {
        if (this == TABLE) {
            db.sql("CREATE TABLE " + name + " AS " + query);
            return name;
        }
        String format = name().toLowerCase(Locale.ROOT);
        String file = "'" + folder.resolve(name + "." + (this == JSON ? "jsonl" : format)) + "'";
        db.sql("COPY (" + query + ") TO " + file);
        if (this == ARROW || this == PARQUET) {
            return file;
        }
        Schema schema = db.sql(query).schema();
        if (this == CSV && schema.types().stream().anyMatch(NestedType.class::isInstance)) {
            // Only a load reads nested values from text.
            TABLE.keep(db, "FROM (" + query + ") LIMIT 0", name, folder);
            db.sql("COPY " + name + " FROM " + file);
            return name;
        }
        String columns = schema.fields().stream()
                .map(field -> "'%s': '%s'".formatted(field.name(), field.type()))
                .collect(Collectors.joining(", ", "{", "}"));
        String dialect = this == CSV ? ", header => true, delim => ',', quote => '\"'" : "";
        return "read_%s(%s, columns => %s%s)".formatted(format, file, columns, dialect);
    }
}
