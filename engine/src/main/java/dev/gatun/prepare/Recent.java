package dev.gatun.prepare;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The values most recently used, up to a number. Any may be huge, so all go if the heap runs short. Thread-safe. */
final class Recent<K, V> {
    private final int capacity;
    private SoftReference<SequencedMap<K, V>> entries = new SoftReference<>(new LinkedHashMap<>());

    Recent(int capacity) {
        this.capacity = capacity;
    }

    synchronized @Nullable V get(K key) {
        SequencedMap<K, V> map = map();
        V value = map.get(key);
        if (value != null) {
            map.putLast(key, value);
        }
        return value;
    }

    synchronized void put(K key, V value) {
        SequencedMap<K, V> map = map();
        map.putLast(key, value);
        if (map.size() > capacity) {
            map.pollFirstEntry();
        }
    }

    synchronized void clear() {
        entries.clear();
    }

    private SequencedMap<K, V> map() {
        SequencedMap<K, V> map = entries.get();
        if (map == null) {
            map = new LinkedHashMap<>();
            entries = new SoftReference<>(map);
        }
        return map;
    }
}
