package dev.gatun.function.json;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The way to some values of a document: a JSONPath such as {@code $.a[0]}, a pointer such as {@code /a/0}, or a key. */
public final class JsonPath {
    static final int NO_INDEX = Integer.MIN_VALUE;

    private static final Pattern STEP =
            Pattern.compile("\\.\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\.([^.\\[\"][^.\\[]*+)|\\[(?:(\\*|#)|(#?-)?(\\d++))]");
    private static final Pattern POINTER_INDEX = Pattern.compile("0|[1-9]\\d{0,8}");

    /** Goes to an object's member if it has a key, and to an array's element if it has an index, or to all of them. */
    static final class Step {
        final byte @Nullable [] key;
        /** From the end if negative. */
        final int index;
        /** The bracket that opens what it takes all of, or 0. */
        final char allOf;

        Step(@Nullable String key, int index, char allOf) {
            this.key = key == null ? null : key.getBytes(StandardCharsets.UTF_8);
            this.index = index;
            this.allOf = allOf;
        }
    }

    final Step[] steps;

    public JsonPath(String text) {
        List<Step> found = new ArrayList<>();
        if (text.startsWith("$")) {
            Matcher step = STEP.matcher(text);
            for (int at = 1; at < text.length(); at = step.end()) {
                if (!step.region(at, text.length()).lookingAt()) {
                    throw text.startsWith("..", at) ? recursive() : malformed(text, at);
                }
                found.add(step(step));
            }
        } else if (text.startsWith("/")) {
            for (String part : text.substring(1).split("/", -1)) {
                int index = POINTER_INDEX.matcher(part).matches() ? Integer.parseInt(part) : NO_INDEX;
                found.add(new Step(part.replace("~1", "/").replace("~0", "~"), index, '\0'));
            }
        } else if (!text.isEmpty()) {
            found.add(new Step(text, NO_INDEX, '\0'));
        }
        this.steps = found.toArray(Step[]::new);
    }

    /** Whether it may lead to many values. */
    public boolean hasWildcard() {
        return Arrays.stream(steps).anyMatch(step -> step.allOf != 0);
    }

    /** The path of an array's element. */
    public static void ofIndex(long index, Output out) {
        out.string(("$[" + index + "]").getBytes(StandardCharsets.UTF_8));
    }

    private static Step step(Matcher step) {
        if (step.group(1) != null) {
            return new Step(step.group(1).replaceAll("\\\\([\"\\\\])", "$1"), NO_INDEX, '\0');
        }
        String key = step.group(2);
        if (key != null) {
            if (key.equals("**")) {
                throw recursive();
            }
            return key.equals("*") ? new Step(null, NO_INDEX, '{') : new Step(key, NO_INDEX, '\0');
        }
        if (step.group(3) != null) {
            return new Step(null, NO_INDEX, step.group(3).equals("*") ? '[' : '\0');
        }
        int index = (int) Double.parseDouble(step.group(5));
        return new Step(null, step.group(4) == null ? index : -index, '\0');
    }

    private static GatunException recursive() {
        return new GatunException(ErrorCode.UNSUPPORTED, "recursive descent in a JSON path is not supported");
    }

    private static GatunException malformed(String text, int at) {
        return new GatunException(
                ErrorCode.INVALID_ARGUMENT,
                "the JSON path " + Utf8.shown(text) + " is malformed at character " + (at + 1));
    }
}
