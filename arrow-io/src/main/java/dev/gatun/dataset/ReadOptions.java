package dev.gatun.dataset;

import dev.gatun.file.Options;
import dev.gatun.type.Type;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that every format has.
 *
 * @param filename the name of the column that tells each row's file, if it is wanted
 * @param hive whether folders are partitions; null to take those that all the files have
 * @param hiveTypes by lower-case name
 * @param everyFile whether files that a query does not read also decide the columns
 */
record ReadOptions(
        @Nullable String filename,
        boolean rowNumbers,
        @Nullable Boolean hive,
        Map<String, Type> hiveTypes,
        boolean inferHiveTypes,
        boolean everyFile) {
    static final String ROW_NUMBER = "file_row_number";

    static ReadOptions of(Options options) {
        Map<String, Type> types = new HashMap<>();
        options.typesByName("hive_types")
                .orElse(Map.of())
                .forEach((column, type) -> types.put(column.toLowerCase(Locale.ROOT), type));
        String filename = options.text("filename").orElse("false");
        return new ReadOptions(
                switch (filename.toLowerCase(Locale.ROOT)) {
                    case "true", "1" -> "filename";
                    case "false", "0" -> null;
                    default -> filename;
                },
                options.flag(ROW_NUMBER).orElse(false),
                options.flag("hive_partitioning").orElse(null),
                types,
                options.flag("hive_types_autocast").orElse(true),
                options.flag("union_by_name").orElse(false));
    }
}
