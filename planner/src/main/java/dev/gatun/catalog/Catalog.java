package dev.gatun.catalog;

import dev.gatun.scan.TableSource;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import java.util.Collection;
import java.util.Optional;

/** The tables, views and files that a query can name. */
public interface Catalog {
    /**
     * What {@code name} stands for, ignoring case: a {@link Relation.Source} for a table, and for a view its query,
     * which is resolved anew at each use.
     */
    Optional<Relation> find(String name);

    /** The names of all tables and views, from which one is suggested when a name is not found. */
    Collection<String> names();

    /**
     * The table in some files. The spec holds no terms.
     *
     * @throws dev.gatun.error.GatunException if a file is missing or unreadable; the resolver adds the position
     */
    TableSource file(FileSpec files);
}
