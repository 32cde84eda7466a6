package dev.gatun.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers different things from 0, in the order in which they first come. */
public final class Numbering<T> {
    private final Map<T, Integer> indexes = new LinkedHashMap<>();

    /** The number of {@code element}, new if no equal one has come. */
    public int add(T element) {
        return indexes.computeIfAbsent(element, _ -> indexes.size());
    }

    public int indexOf(T element) {
        return indexes.getOrDefault(element, -1);
    }

    public int size() {
        return indexes.size();
    }

    public List<T> list() {
        return List.copyOf(indexes.keySet());
    }
}
