package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Scratch;

/** Cutting strings at separators. An empty separator stands between any two characters. */
public final class Splitting implements Cutting.Method {
    public static final Splitting AT_SEPARATOR = new Splitting();

    private Splitting() {}

    @Override
    public Cutting.Cutter create(Scratch lasting) {
        return (text, length, separator, separatorLength, pieces) -> {
            long end = text + length;
            long at = text;
            for (long found; (found = find(at, end, separator, separatorLength)) >= 0; at = found + separatorLength) {
                pieces.add(at, found);
            }
            pieces.add(at, end);
        };
    }

    /** A negative number counts from the end. */
    public static void part(long text, int length, long separator, int separatorLength, long number, Output out) {
        long end = text + length;
        long wanted = number;
        if (number < 0) {
            wanted += 2;
            for (long at = text; (at = find(at, end, separator, separatorLength)) >= 0; at += separatorLength) {
                wanted++;
            }
        }
        for (long at = text; wanted > 0; wanted--) {
            long found = find(at, end, separator, separatorLength);
            if (wanted == 1) {
                out.slice(at, (int) ((found < 0 ? end : found) - at));
                return;
            }
            if (found < 0) {
                break;
            }
            at = found + separatorLength;
        }
        out.slice(text, 0);
    }

    /** The address of the next separator, or -1. */
    private static long find(long at, long end, long separator, int separatorLength) {
        if (separatorLength == 0) {
            long next = Utf8.next(at, end);
            return next < end ? next : -1;
        }
        int found = Strings.indexOf(at, (int) (end - at), separator, separatorLength);
        return found < 0 ? -1 : at + found;
    }
}
