package dev.gatun.function.json;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.text.Cutting;
import dev.gatun.function.text.Pieces;
import dev.gatun.memory.Scratch;
import java.util.Arrays;
import java.util.List;

/** The ways to cut many values from a document, each as its own text there. */
public final class JsonCuts {
    private JsonCuts() {}

    /** The value at each path, or null. */
    public record AtEach(List<String> paths) implements Cutting.Method {
        @Override
        public Cutting.Cutter create(Scratch lasting) {
            JsonDocument document = new JsonDocument(lasting);
            List<JsonPath> parsed = paths.stream().map(JsonPath::new).toList();
            return (text, length, _, _, pieces) -> {
                document.read(text, length);
                for (JsonPath path : parsed) {
                    document.cut(document.find(path), pieces);
                }
            };
        }
    }

    /** Every value that a path with wildcards leads to. */
    public record Matching(String path) implements Cutting.Method {
        private static final int MOST_WILDCARDS = 100;

        public Matching {
            if (Arrays.stream(new JsonPath(path).steps)
                            .filter(step -> step.allOf != 0)
                            .count()
                    > MOST_WILDCARDS) {
                throw new GatunException(
                        ErrorCode.LIMIT_EXCEEDED, "a JSON path has at most " + MOST_WILDCARDS + " wildcards");
            }
        }

        @Override
        public Cutting.Cutter create(Scratch lasting) {
            JsonDocument document = new JsonDocument(lasting);
            JsonPath.Step[] steps = new JsonPath(path).steps;
            return (text, length, _, _, pieces) -> {
                document.read(text, length);
                follow(document, 0, steps, 0, pieces);
            };
        }

        private static void follow(JsonDocument document, int from, JsonPath.Step[] steps, int done, Pieces pieces) {
            JsonTape tape = document.tape;
            int node = from;
            int step = done;
            for (; step != steps.length && steps[step].allOf == 0; step++) {
                node = document.child(node, steps[step]);
                if (node == JsonTape.NONE) {
                    return;
                }
            }
            if (step == steps.length) {
                document.cut(node, pieces);
            } else if (tape.first(node) == steps[step].allOf) {
                int keys = steps[step].allOf == '{' ? 1 : 0;
                for (int child = node + 1; child != tape.next(node); child = tape.next(child + keys)) {
                    follow(document, child + keys, steps, step + 1, pieces);
                }
            }
        }
    }

    /** An object's keys, and none of anything else. */
    public record Keys() implements Cutting.Method {
        @Override
        public Cutting.Cutter create(Scratch lasting) {
            JsonDocument document = new JsonDocument(lasting);
            JsonTape tape = document.tape;
            return (text, length, _, _, pieces) -> {
                document.read(text, length);
                for (int key = 1; tape.first(0) == '{' && key != tape.next(0); key = tape.next(key + 1)) {
                    document.cutString(key, pieces);
                }
            };
        }
    }
}
