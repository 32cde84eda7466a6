package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands the members of objects to the builders of their keys. */
final class Members {
    private final String prefix;
    private final String[] names;
    private final @Nullable Builder[] builders;
    private final Typing typing;
    private final Map<String, Integer> places = new HashMap<>();

    /** For each key, one more than the last row that had it. */
    private final int[] seen;

    /** @param builders for each name, or null if its values are to be skipped */
    Members(String prefix, List<String> names, @Nullable Builder[] builders, Typing typing) {
        this.prefix = prefix;
        this.names = names.toArray(String[]::new);
        this.builders = builders;
        this.typing = typing;
        this.seen = new int[names.size()];
        for (int place = 0; place < names.size(); place++) {
            places.put(names.get(place), place);
            if (!typing.isInferred()) {
                places.putIfAbsent(names.get(place).toLowerCase(Locale.ROOT), place);
            }
        }
    }

    /** Reads the object that the parser is at the start of. */
    void read(JsonParser parser, int row) throws IOException {
        int place = -1;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            // Most files keep their keys in one order.
            place = place + 1 < names.length && key.equals(names[place + 1]) ? place + 1 : find(key);
            JsonToken token = parser.nextToken();
            if (place < 0) {
                // Even if this query does not ask for it: another file may have made it a column.
                if (typing.isInferred() && token != JsonToken.VALUE_NULL) {
                    throw Typing.lateKey(prefix + key);
                }
                parser.skipChildren();
                continue;
            }
            if (seen[place] > row) {
                throw Typing.repeatedKey(key);
            }
            seen[place] = row + 1;
            Builder builder = builders[place];
            if (builder == null) {
                parser.skipChildren();
            } else {
                builder.add(parser, row);
            }
        }
    }

    private int find(String key) {
        Integer place = places.get(key);
        if (place != null) {
            return place;
        }
        return typing.isInferred() ? -1 : places.getOrDefault(key.toLowerCase(Locale.ROOT), -1);
    }
}
