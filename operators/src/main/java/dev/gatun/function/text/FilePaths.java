package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.io.File;

/** The parts of a file's path. {@code style} names the separator, as in {@code forward_slash}. */
public final class FilePaths implements Cutting.Method {
    /** A leading separator, and then each name. */
    public static final FilePaths COMPONENTS = new FilePaths();

    private static final int SLASH = 1;
    private static final int BACKSLASH = 2;

    private FilePaths() {}

    @Override
    public Cutting.Cutter create(Scratch lasting) {
        return (path, length, style, styleLength, pieces) -> {
            int separators = separators(style, styleLength);
            long end = path + length;
            for (long at = path; at < end; ) {
                long next = first(at, end, separators);
                if (next > at || at == path) {
                    pieces.add(at, Math.max(next, at + 1));
                }
                at = next + 1;
            }
        };
    }

    public static void fileName(
            long path, int length, boolean withoutExtension, long style, int styleLength, Output out) {
        long start = last(path, path + length, separators(style, styleLength)) + 1;
        long end = path + length;
        long dot = end - 1;
        while (withoutExtension && dot >= start && Raw.getByte(dot) != '.') {
            dot--;
        }
        out.slice(start, (int) ((withoutExtension && dot >= start ? dot : end) - start));
    }

    public static void wholeFileName(long path, int length, long style, int styleLength, Output out) {
        fileName(path, length, false, style, styleLength, out);
    }

    public static void topDirectory(long path, int length, long style, int styleLength, Output out) {
        int found = (int) (first(path, path + length, separators(style, styleLength)) - path);
        out.slice(path, found == length ? 0 : Math.max(found, 1));
    }

    public static void directory(long path, int length, long style, int styleLength, Output out) {
        int found = (int) (last(path, path + length, separators(style, styleLength)) - path);
        out.slice(path, found == 0 && length == 1 ? 1 : Math.max(found, 0));
    }

    private static int separators(long style, int length) {
        if (is(style, length, "system")) {
            return File.separatorChar == '/' ? SLASH : BACKSLASH;
        }
        return is(style, length, "forward_slash")
                ? SLASH
                : is(style, length, "backslash") ? BACKSLASH : SLASH | BACKSLASH;
    }

    private static boolean is(long style, int length, String name) {
        boolean same = length == name.length();
        for (int at = 0; same && at < length; at++) {
            same = Raw.getByte(style + at) == name.charAt(at);
        }
        return same;
    }

    /** The first separator, or {@code end}. */
    private static long first(long start, long end, int separators) {
        long at = start;
        while (at != end && !separates(at, separators)) {
            at++;
        }
        return at;
    }

    /** The last separator, or the address before {@code start}. */
    private static long last(long start, long end, int separators) {
        long at = end;
        while (at != start && !separates(at - 1, separators)) {
            at--;
        }
        return at - 1;
    }

    private static boolean separates(long at, int separators) {
        byte next = Raw.getByte(at);
        return next == '/' ? (separators & SLASH) != 0 : next == '\\' && (separators & BACKSLASH) != 0;
    }
}
