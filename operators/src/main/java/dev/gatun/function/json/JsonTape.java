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

    // What may come next, besides a comma or a colon.
    private static final int ELEMENT = 0;
    private static final int KEY = 1;
    private static final int MEMBER = 2;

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
        int expected = ELEMENT;
        // Each kind of token is read in one place, so that C2 can afford to inline every access.
        for (long at = base; at != MALFORMED; ) {
            byte next = byteAt(at);
            if (next <= ' ' && (next == ' ' || next == '\n' || next == '\t' || next == '\r')) {
                at++;
            } else if (next == closer && expected != ':' && expected != MEMBER) {
                open = close(open, ++at);
                closer = open == NONE ? Integer.MAX_VALUE : first(open) + 2;
                expected = ',';
            } else if (expected == ',' || expected == ':') {
                if (next != expected || open == NONE) {
                    fault = at;
                    return open == NONE && at == base + length;
                }
                at++;
                expected = expected == ':' ? MEMBER : closer == '}' ? KEY : ELEMENT;
            } else if (next == '"') {
                at = string(at);
                expected = expected == KEY ? ':' : ',';
            } else if (expected == KEY) {
                at = fail(at);
            } else if (next == '{' || next == '[') {
                Raw.putLong(nodes.extend(NODE_BYTES), at++ - base);
                Raw.putInt(address(count) + NEXT, open);
                open = count++;
                closer = next + 2;
                expected = next == '{' ? KEY : ELEMENT;
            } else {
                at = number(at);
                expected = ',';
            }
        }
        return false;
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
        return byteAt(start(node));
    }

    /** The first node that is not within this one. */
    int next(int node) {
        return field(node, NEXT);
    }

    /** Of a scalar: whether a string has an escape, or a number a fraction or an exponent. */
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

    /** Ends a container, and gives the one around it. */
    private int close(int node, long end) {
        int around = field(node, NEXT);
        Raw.putLong(address(node) + END, (end - base) | (long) count << 32);
        return around;
    }

    private long string(long start) {
        boolean hasEscape = false;
        for (long at = start + 1; ; ) {
            long word = Raw.getLong(Raw.near(at));
            long stops = below(word ^ EACH_BYTE * '"', 1) | below(word ^ EACH_BYTE * '\\', 1) | below(word, ' ');
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(stops) >>> 3;
            if (byteAt(at) == '"') {
                return add(start, at + 1, hasEscape);
            }
            int codePoint = byteAt(at) == '\\' ? Escapes.codePoint(at) : Escapes.INVALID;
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
        long digits = byteAt(start) == '-' ? start + 1 : start;
        long whole = byteAt(digits) == '0' ? digits + 1 : skipDigits(digits);
        if (whole == MALFORMED) {
            return word(start, digits);
        }
        long at = byteAt(whole) == '.' ? skipDigits(whole + 1) : whole;
        if (at != MALFORMED && (byteAt(at) | 0x20) == 'e') {
            at = skipDigits(byteAt(at + 1) == '-' || byteAt(at + 1) == '+' ? at + 2 : at + 1);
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
        while (index != word.length() && (byteAt(at + index) | caseBit) == word.charAt(index)) {
            index++;
        }
        return index == word.length();
    }

    /** Past one digit or more. */
    private static long skipDigits(long start) {
        long at = start;
        while ((char) (byteAt(at) - '0') <= 9) {
            at++;
        }
        return at == start ? MALFORMED : at;
    }

    private long add(long start, long end, boolean isMarked) {
        long node = Raw.near(nodes.extend(NODE_BYTES));
        Raw.putLong(node, (start - base) | (end - base) << 32);
        Raw.putLong(node + NEXT, ++count | (isMarked ? 1L << 32 : 0));
        return end;
    }

    private static byte byteAt(long address) {
        return Raw.getByte(Raw.near(address));
    }

    private long fail(long at) {
        fault = at;
        return MALFORMED;
    }

    private int field(int node, int offset) {
        return Raw.getInt(address(node) + offset);
    }

    private long address(int node) {
        return Raw.near(nodes.address() + (long) NODE_BYTES * node);
    }
}
