package dev.gatun.parquet.write;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Type;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** A primitive column of the file, with the greatest levels that its values can have. */
record Leaf(List<String> path, Type type, SchemaElement element, int definition, int repetition) {
    GatunException error(ErrorCode code, String cause) {
        return error(path, code, cause);
    }

    static GatunException error(List<String> path, ErrorCode code, String cause) {
        return new GatunException(code, "cannot write column \"" + String.join(".", path) + "\" as Parquet: " + cause);
    }
}
