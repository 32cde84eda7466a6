package dev.gatun.function.json;

import dev.gatun.function.text.TextBuilder;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * Checks one JSON text after another, and lists its values in order as <em>nodes</em>. An object's key is the node
 * before its value. It does not recurse, so values may nest to any depth. As DuckDB does, it allows a trailing comma,
 * NaN and Infinity.
 */
final class JsonTape {
    static final int NONE = -1;

    private static final int NODE_BYTES = 16;
    private static final int END = 4;
    /** While a container is open, this holds the one around it. */
    private static final int NEXT = 8;

    private static final int IS_MARKED = 12;
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long MALFORMED = 0;
    private static final String[] WORDS = {"null", "true", "false"};
    private static final String[] NON_FINITE = {"nan", "infinity", "inf"};

    /** A copy, which cannot change while it is read, and whose zeros at the end stop every loop. */
    private final TextBuilder copy;

    private final TextBuilder nodes;
    private long source;
    private long base;
    private int count;
    private long fault;

    JsonTape(Scratch lasting) {
        this.copy = new TextBuilder(lasting);
        this.nodes = new TextBuilder(lasting);
    }

    /** Whether the text is JSON. If so, node 0 is its value. */
    boolean read(long text, int length) {
        Raw.putLong(copy.clear().append(text, length).extend(Long.BYTES), 0);
        source = text;
        base = copy.address();
        nodes.clear();
        count = 0;
        int open = NONE;
        int closer = Integer.MAX_VALUE;
        for (long at = skipSpace(base); ; ) {
            if (Raw.getByte(at) == closer) {
                int closed = open;
                open = field(closed, NEXT);
                Raw.putInt(address(closed) + END, (int) (++at - base));
                Raw.putInt(address(closed) + NEXT, count);
                closer = open == NONE ? Integer.MAX_VALUE : first(open) + 2;
            } else {
                if (closer == '}' && (at = key(at)) == MALFORMED) {
                    return false;
                }
                byte first = Raw.getByte(at);
                if (first == '{' || first == '[') {
                    add(at, at, false);
                    Raw.putInt(address(count - 1) + NEXT, open);
                    open = count - 1;
                    closer = first + 2;
                    at = skipSpace(at + 1);
                    continue;
                }
                if ((at = first == '"' ? string(at) : number(at)) == MALFORMED) {
                    return false;
                }
            }
            at = skipSpace(at);
            if (open != NONE && Raw.getByte(at) == ',') {
                at = skipSpace(at + 1);
            } else if (Raw.getByte(at) != closer) {
                fault = at;
                return open == NONE && at == base + length;
            }
        }
    }

    /** How many bytes come before the fault in a text that is not JSON. */
    int faultOffset() {
        return (int) (fault - base);
    }

    /** Where an address in the copy is in the text that was read. */
    long inText(long address) {
        return source + (address - base);
    }

    /** Where a node's text starts, in the copy. */
    long start(int node) {
        return base + field(node, 0);
    }

    long end(int node) {
        return base + field(node, END);
    }

    byte first(int node) {
        return Raw.getByte(start(node));
    }

    /** The first node that is not within this one. */
    int next(int node) {
        return field(node, NEXT);
    }

    /** Whether a string has an escape, or a number a fraction or an exponent. */
    boolean isMarked(int node) {
        return field(node, IS_MARKED) != 0;
    }

    boolean isNull(int node) {
        return Raw.getShort(start(node)) == ('n' | 'u' << 8);
    }

    boolean isContainer(int node) {
        return first(node) == '{' || first(node) == '[';
    }

    /** The number of an array's elements, and 0 for anything else. */
    int arrayLength(int node) {
        int length = 0;
        for (int element = node + 1; first(node) == '[' && element != next(node); element = next(element)) {
            length++;
        }
        return length;
    }

    private long key(long start) {
        long at = Raw.getByte(start) == '"' ? string(start) : fail(start);
        if (at == MALFORMED) {
            return MALFORMED;
        }
        at = skipSpace(at);
        return Raw.getByte(at) == ':' ? skipSpace(at + 1) : fail(at);
    }

    private long string(long start) {
        boolean hasEscape = false;
        for (long at = start + 1; ; ) {
            long word = Raw.getLong(at);
            long stops = below(word ^ EACH_BYTE * '"', 1) | below(word ^ EACH_BYTE * '\\', 1) | below(word, ' ');
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(stops) >>> 3;
            if (Raw.getByte(at) == '"') {
                return add(start, at + 1, hasEscape);
            }
            int codePoint = Raw.getByte(at) == '\\' ? Escapes.codePoint(at) : Escapes.INVALID;
            if (codePoint == Escapes.INVALID) {
                return fail(at);
            }
            hasEscape = true;
            at += Escapes.length(at, codePoint);
        }
    }

    /** The top bit of the first byte that is below {@code bound}, and perhaps of later ones. */
    private static long below(long word, int bound) {
        return (word - EACH_BYTE * bound) & ~word & EACH_BYTE << 7;
    }

    /** A number, or else a word. */
    private long number(long start) {
        long digits = Raw.getByte(start) == '-' ? start + 1 : start;
        long whole = Raw.getByte(digits) == '0' ? digits + 1 : skipDigits(digits);
        if (whole == MALFORMED) {
            return word(start, digits);
        }
        long at = Raw.getByte(whole) == '.' ? skipDigits(whole + 1) : whole;
        if (at != MALFORMED && (Raw.getByte(at) | 0x20) == 'e') {
            at = skipDigits(Raw.getByte(at + 1) == '-' || Raw.getByte(at + 1) == '+' ? at + 2 : at + 1);
        }
        return at == MALFORMED ? fail(whole) : add(start, at, at != whole);
    }

    private long word(long start, long unsigned) {
        for (String word : WORDS) {
            if (matches(start, word, 0)) {
                return add(start, start + word.length(), false);
            }
        }
        for (String word : NON_FINITE) {
            if (matches(unsigned, word, 0x20)) {
                return add(start, unsigned + word.length(), true);
            }
        }
        return fail(start);
    }

    private static boolean matches(long at, String word, int caseBit) {
        int index = 0;
        while (index != word.length() && (Raw.getByte(at + index) | caseBit) == word.charAt(index)) {
            index++;
        }
        return index == word.length();
    }

    /** Past one digit or more. */
    private static long skipDigits(long start) {
        long at = start;
        while ((char) (Raw.getByte(at) - '0') <= 9) {
            at++;
        }
        return at == start ? MALFORMED : at;
    }

    private static long skipSpace(long start) {
        long at = start;
        for (byte next;
                (next = Raw.getByte(at)) <= ' ' && (next == ' ' || next == '\n' || next == '\t' || next == '\r'); ) {
            at++;
        }
        return at;
    }

    private long add(long start, long end, boolean isMarked) {
        long node = nodes.extend(NODE_BYTES);
        Raw.putLong(node, (start - base) | (end - base) << 32);
        Raw.putLong(node + NEXT, ++count | (isMarked ? 1L << 32 : 0));
        return end;
    }

    private long fail(long at) {
        fault = at;
        return MALFORMED;
    }

    private int field(int node, int offset) {
        return Raw.getInt(address(node) + offset);
    }

    private long address(int node) {
        return nodes.address() + (long) NODE_BYTES * node;
    }
}
