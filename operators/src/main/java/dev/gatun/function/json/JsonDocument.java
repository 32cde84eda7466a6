package dev.gatun.function.json;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.text.Pieces;
import dev.gatun.function.text.TextBuilder;
import dev.gatun.function.text.Utf8;
import dev.gatun.loop.PerWorker;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** One worker's means to read a document and follow paths in it. */
public final class JsonDocument {
    public static final PerWorker PER_WORKER = PerWorker.of(JsonDocument.class);

    final JsonTape tape;

    private final TextBuilder pathText;
    private final TextBuilder resolvedKey;
    private JsonPath path = new JsonPath("");

    public JsonDocument(Scratch lasting) {
        this.tape = new JsonTape(lasting);
        this.pathText = new TextBuilder(lasting);
        this.resolvedKey = new TextBuilder(lasting);
    }

    /** Reads a text, which must be JSON. */
    void read(long text, int length) {
        if (!tape.read(text, length)) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "malformed JSON at byte " + (tape.faultOffset() + 1) + " of " + Utf8.shown(text, length));
        }
    }

    /** Reads a text, and gives the node at a path or {@link JsonTape#NONE}. The path is parsed when it changes. */
    int find(long text, int length, long pathBytes, int pathLength) {
        if (!pathText.holds(pathBytes, pathLength)) {
            JsonPath parsed = new JsonPath(Utf8.string(pathBytes, pathLength));
            if (parsed.hasWildcard()) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "a JSON path with a wildcard must be a constant of its own");
            }
            path = parsed;
            pathText.clear().append(pathBytes, pathLength);
        }
        read(text, length);
        return find(path);
    }

    /** For a path without a wildcard. */
    int find(JsonPath single) {
        int node = 0;
        for (int step = 0; step != single.steps.length && node != JsonTape.NONE; step++) {
            node = child(node, single.steps[step]);
        }
        return node;
    }

    /** Of two members with one key, the first. */
    int child(int parent, JsonPath.Step step) {
        int after = tape.next(parent);
        byte opener = tape.first(parent);
        if (opener == '{' && step.key != null) {
            for (int key = parent + 1; key != after; key = tape.next(key + 1)) {
                if (isKey(key, step.key)) {
                    return key + 1;
                }
            }
        } else if (opener == '[' && step.index != JsonPath.NO_INDEX) {
            int index = step.index < 0 ? step.index + tape.arrayLength(parent) : step.index;
            for (int element = parent + 1; element != after; element = tape.next(element)) {
                if (index-- == 0) {
                    return element;
                }
            }
        }
        return JsonTape.NONE;
    }

    /** Adds a node's text as it stands in the document, or a null for {@link JsonTape#NONE}. */
    void cut(int node, Pieces pieces) {
        if (node == JsonTape.NONE) {
            pieces.addNull();
        } else {
            pieces.add(tape.inText(tape.start(node)), tape.inText(tape.end(node)));
        }
    }

    /** Adds the characters of a string. */
    void cutString(int node, Pieces pieces) {
        long start = tape.start(node) + 1;
        long end = tape.end(node) - 1;
        if (tape.isMarked(node)) {
            long resolved = pieces.allocate(end - start);
            pieces.add(resolved, Escapes.resolve(start, end, false, resolved));
        } else {
            pieces.add(tape.inText(start), tape.inText(end));
        }
    }

    private boolean isKey(int node, byte[] key) {
        long start = tape.start(node) + 1;
        long end = tape.end(node) - 1;
        if (tape.isMarked(node)) {
            long resolved = resolvedKey.clear().extend(end - start);
            end = Escapes.resolve(start, end, false, resolved);
            start = resolved;
        }
        if (end - start != key.length) {
            return false;
        }
        int index = 0;
        while (index != key.length && Raw.getByte(start + index) == key[index]) {
            index++;
        }
        return index == key.length;
    }
}
