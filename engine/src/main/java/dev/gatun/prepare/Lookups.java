package dev.gatun.prepare;

import dev.gatun.catalog.Catalog;
import dev.gatun.dataset.Datasets;
import dev.gatun.error.GatunException;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What resolving a query asked of the catalog, and the answers. While those stand, so does its plan. */
final class Lookups {
    private final Map<String, Optional<Relation>> names = new HashMap<>();
    private final Map<FileSpec, TableSource> files = new HashMap<>();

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
            public TableSource file(FileSpec spec) {
                return files.computeIfAbsent(spec, catalog::file);
            }
        };
    }

    /** False if a pipe was opened, which serves one query only, or a file that may yet change unseen. */
    boolean areRepeatable() {
        return files.values().stream().allMatch(Datasets::isRepeatable);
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
            return files.entrySet().stream()
                    .allMatch(file -> Datasets.standsFor(file.getValue(), catalog.file(file.getKey())));
        } catch (GatunException _) {
            // Resolving again reports it, with its place in the query.
            return false;
        }
    }
}
