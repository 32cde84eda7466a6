package dev.gatun.syntax;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One SQL statement, for the engine to execute. */
public sealed interface Statement {
    record Query(Relation query) implements Statement {}

    /** @param analyze whether the query is to run, and its plan be shown with what was measured */
    record Explain(Relation query, boolean analyze) implements Statement {}

    /** What a CREATE does if the name is in use. */
    enum WhenTaken {
        FAIL,
        REPLACE,
        KEEP
    }

    /** @param query has no parameters, and already gives its columns the names that the statement lists */
    record CreateView(String name, Relation query, WhenTaken whenTaken, Position position) implements Statement {}

    /** @param columns have names that differ in more than case, and defaults without parameters */
    record CreateTable(
            String name, List<ColumnDefinition> columns, List<TableKey> keys, WhenTaken whenTaken, Position position)
            implements Statement {}

    /** @param query already gives its columns the names that the statement lists, and no name twice */
    record CreateTableAs(String name, Relation query, WhenTaken whenTaken, Position position) implements Statement {}

    /**
     * @param columns those that the query fills, or none for all of them
     * @param byName whether the names of the query's columns stand for {@code columns}
     */
    record Insert(String table, List<Term.Name> columns, boolean byName, Relation query, Position position)
            implements Statement {}

    /**
     * An UPDATE, or without assignments a DELETE.
     *
     * @param alias what qualifies the table's columns
     */
    record Change(
            String table,
            String alias,
            List<Assignment> assignments,
            @Nullable Term where,
            Position position) implements Statement {
        public record Assignment(Term.Name column, Term value) {}
    }

    record CreateIndex(String name, String table, List<Term.Name> columns, boolean ifNotExists, Position position)
            implements Statement {}

    record DropIndex(String name, boolean ifExists, Position position) implements Statement {}

    record ExportDatabase(String folder) implements Statement {}

    record ImportDatabase(String folder) implements Statement {}

    record DropTable(String name, boolean ifExists, Position position) implements Statement {}

    record DropView(String name, boolean ifExists, Position position) implements Statement {}

    /** @param options as a {@link FileSpec} has them, with strings as the plain values */
    record Copy(Relation query, String path, Map<String, Object> options, Position position) implements Statement {}

    /** @param columns those that the files fill, or none for all of them */
    record CopyFrom(String table, List<Term.Name> columns, FileSpec files, Position position) implements Statement {}

    record SetTimeZone(ZoneId zone) implements Statement {}
}
