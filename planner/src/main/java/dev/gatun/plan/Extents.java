package dev.gatun.plan;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** Measures trees that share nodes as if each use were a copy, in time linear in the nodes that there really are. */
public final class Extents<N> {
    public record Extent(int depth, long size) {}

    private static final Extent LEAF = new Extent(1, 1);

    private final Function<N, List<N>> children;
    private final IdentityHashMap<N, Extent> measured = new IdentityHashMap<>();

    public Extents(Function<N, List<N>> children) {
        this.children = children;
    }

    /** Recurses only into nodes not yet measured, so measure a tree as it grows. */
    public Extent of(N node) {
        Extent known = measured.get(node);
        if (known != null) {
            return known;
        }
        int depth = 0;
        long size = 0;
        for (N child : children.apply(node)) {
            Extent extent = of(child);
            depth = Math.max(depth, extent.depth());
            size = Math.min(size + extent.size(), Integer.MAX_VALUE);
        }
        if (size == 0) {
            return LEAF;
        }
        Extent extent = new Extent(depth + 1, size + 1);
        measured.put(node, extent);
        return extent;
    }
}
