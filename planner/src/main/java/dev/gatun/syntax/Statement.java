package dev.gatun.syntax;

import java.time.ZoneId;
import java.util.Map;

/** One SQL statement, for the engine to execute. */
public sealed interface Statement {
    record Query(Relation query) implements Statement {}

    record Explain(Relation query) implements Statement {}

    /** @param query has no parameters, and already gives its columns the names that the statement lists */
    record CreateView(String name, Relation query, WhenTaken whenTaken, Position position) implements Statement {
        /** What happens if the name is in use. */
        public enum WhenTaken {
            FAIL,
            REPLACE,
            KEEP
        }
    }

    record DropView(String name, boolean ifExists, Position position) implements Statement {}

    /** @param options by lower-case name, with values unquoted; an option without a value is {@code "true"} */
    record Copy(Relation query, String path, Map<String, String> options, Position position) implements Statement {}

    record SetTimeZone(ZoneId zone) implements Statement {}
}
