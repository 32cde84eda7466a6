package dev.gatun.function.regex;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.text.TextBuilder;
import dev.gatun.function.text.Utf8;
import dev.gatun.memory.Raw;
import dev.gatun.text.Ascii;

/** The functions that take a regular expression and give one value. */
public final class Regexes {
    private Regexes() {}

    public static boolean matches(Searcher searcher, long text, int length, long pattern, int patternLength) {
        searcher.begin(pattern, patternLength, length);
        return searcher.find(text, text + length, text);
    }

    public static void extract(
            Searcher searcher, int group, long text, int length, long pattern, int patternLength, Output out) {
        if (!matches(searcher, text, length, pattern, patternLength) || group > searcher.groups()) {
            out.slice(text, searcher.options.keepsText() ? length : 0);
        } else {
            out.slice(searcher.start(group) == Searcher.UNSET ? text : searcher.start(group), searcher.length(group));
        }
    }

    public static void replace(
            Searcher searcher,
            long text,
            int length,
            long pattern,
            int patternLength,
            long with,
            int withLength,
            Output out) {
        if (!matches(searcher, text, length, pattern, patternLength)) {
            out.slice(text, length);
            return;
        }
        TextBuilder result = searcher.result.clear();
        long end = text + length;
        long copied = text;
        long lastEnd = Searcher.UNSET;
        long from;
        do {
            from = searcher.end(0);
            if (from == lastEnd) {
                // An empty match right after another does not count.
                from = Utf8.next(from, end);
            } else {
                result.append(copied, (int) (searcher.start(0) - copied));
                substitute(searcher, with, with + withLength);
                copied = from;
                lastEnd = from;
            }
        } while (searcher.options.repeats() && from <= end && searcher.find(text, end, from));
        result.append(copied, (int) (end - copied)).copyTo(out);
    }

    private static void substitute(Searcher searcher, long with, long end) {
        for (long at = with; at != end; at++) {
            byte next = Raw.getByte(at);
            int escaped = next != '\\' ? '\\' : ++at == end ? 0 : Raw.getByte(at);
            if (escaped == '\\') {
                searcher.result.append(next);
                continue;
            }
            int group = checkedGroup(escaped, searcher.groups());
            if (searcher.start(group) != Searcher.UNSET) {
                searcher.result.append(searcher.start(group), searcher.length(group));
            }
        }
    }

    /** Refuses a constant replacement even if no row matches. */
    public static void checkReplacement(String with, int groups) {
        for (int at = with.indexOf('\\'); at >= 0; at = with.indexOf('\\', at + 2)) {
            if (!with.startsWith("\\", at + 1)) {
                checkedGroup(at + 1 < with.length() ? with.charAt(at + 1) : 0, groups);
            }
        }
    }

    private static int checkedGroup(int digit, int groups) {
        if (digit < '0' || digit > '9') {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "in the replacement of regexp_replace, a digit or \\ must follow each \\");
        }
        return checkGroup(digit - '0', groups);
    }

    /** Gives {@code group}, if a pattern with so many groups can capture it. */
    public static int checkGroup(long group, int groups) {
        if (group > groups) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the regular expression has no group " + group);
        }
        if (group > Program.MOST_CAPTURED) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "only the first " + Program.MOST_CAPTURED + " groups can be extracted");
        }
        return (int) group;
    }

    public static void escape(long text, int length, Output out) {
        long start = out.reserve(4L * length);
        long to = start;
        for (int at = 0; at < length; at++) {
            byte next = Raw.getByte(text + at);
            if (next == 0) {
                to = Ascii.put(to, "\\x00");
                continue;
            }
            if (next > 0 && next != '_' && !Character.isLetterOrDigit(next)) {
                to = Ascii.put(to, '\\');
            }
            Raw.putByte(to++, next);
        }
        Ascii.commit(start, to, out);
    }
}
