package dev.gatun;

import dev.gatun.catalog.Catalog;
import dev.gatun.error.GatunException;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.Relation;
import dev.gatun.type.Schema;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What resolving a query asked of the catalog, and the answers. While those stand, so does its plan. */
final class Lookups {
    private final Map<String, Optional<Relation>> names = new HashMap<>();
    private final Map<String, Schema> files = new HashMap<>();

    /** A catalog that notes its answers here. */
    Catalog recording(Catalog catalog) {
        return new Catalog() {
            @Override
            public Optional<Relation> find(String name) {
                return names.computeIfAbsent(name, catalog::find);
            }

            @Override
            public Collection<String> names() {
                return catalog.names();
            }

            @Override
            public TableSource file(String path) {
                TableSource table = catalog.file(path);
                files.put(path, table.schema());
                return table;
            }
        };
    }

    /** False if a pipe was opened, which serves one query only. */
    boolean areRepeatable() {
        return files.keySet().stream().allMatch(path -> Files.isRegularFile(Tables.path(path)));
    }

    /** Asks again, so that a lease also comes to hold the tables. */
    @SuppressWarnings("ReferenceEquality")
    boolean standIn(Catalog catalog) {
        for (Map.Entry<String, Optional<Relation>> name : names.entrySet()) {
            if (catalog.find(name.getKey()).orElse(null) != name.getValue().orElse(null)) {
                return false;
            }
        }
        try {
            return areRepeatable()
                    && files.entrySet().stream()
                            .allMatch(
                                    file -> catalog.file(file.getKey()).schema().equals(file.getValue()));
        } catch (GatunException _) {
            // Resolving again reports it, with its place in the query.
            return false;
        }
    }
}
