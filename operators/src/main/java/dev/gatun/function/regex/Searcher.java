package dev.gatun.function.regex;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.text.Strings;
import dev.gatun.function.text.TextBuilder;
import dev.gatun.function.text.Utf8;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** One worker's state for finding the leftmost match, and of those the one that Perl would prefer. */
public final class Searcher {
    /** The position of a group that took no part in the match. */
    static final long UNSET = -1;

    private static final int WINDOW = 4096;
    private static final int INSIDE_CHARACTER = -1;
    private static final long FREE_WORK = 1L << 30;
    private static final int WORK_PER_BYTE = 256;
    private static final int WORK_PER_INSTRUCTION = 8;

    final RegexOptions options;

    /** For a function's result. */
    final TextBuilder result;

    private final Patterns patterns;
    private final TextBuilder pattern;
    private final TextBuilder literal;

    /** The cell of the table that was taken at each byte since {@link #window}. */
    private final int[] trail = new int[WINDOW + 3];

    private final long[] slots = new long[2 * Program.MOST_CAPTURED + 2];
    private @Nullable Automaton current;
    private long window;

    /** Each thread's slots at the start of the window, unless it is the first. */
    private long @Nullable [][] carried;

    private int slotCount;
    private long workLeft;

    Searcher(RegexOptions options, Scratch lasting) {
        this.options = options;
        this.result = new TextBuilder(lasting);
        this.patterns = new Patterns(options);
        this.pattern = new TextBuilder(lasting);
        this.literal = new TextBuilder(lasting);
    }

    /** Starts on a row, with this pattern and a text of {@code textLength} bytes. */
    void begin(long address, int length, int textLength) {
        if (current == null || !pattern.holds(address, length)) {
            current = patterns.get(address, length);
            pattern.clear().append(address, length);
            literal.clear().append(current.program.prefilter.literal);
            slotCount = 2 * Math.min(current.program.groups, Program.MOST_CAPTURED) + 2;
        }
        workLeft = FREE_WORK + (long) WORK_PER_BYTE * textLength;
    }

    int groups() {
        return requireNonNull(current).program.groups;
    }

    /** The address at which a group of the last match starts, or {@link #UNSET}. Group 0 is the whole match. */
    long start(int group) {
        return slots[2 * group];
    }

    long end(int group) {
        return slots[2 * group + 1];
    }

    int length(int group) {
        return (int) (end(group) - start(group));
    }

    /** Whether a match starts at {@code from} or later, in the text that ends at {@code end}. */
    boolean find(long text, long end, long from) {
        Automaton automaton = requireNonNull(current);
        Prefilter prefilter = automaton.program.prefilter;
        if (!prefilter.admitsEnd(from, end)) {
            return false;
        }
        long at = from;
        if (!prefilter.anchored) {
            int found = Strings.indexOf(at, (int) (end - at), literal.address(), literal.length());
            if (found < 0) {
                return false;
            }
            at += prefilter.startsWithLiteral ? found : 0;
            while (at != end && !prefilter.starts[Raw.getByte(at) & 0xFF]) {
                at++;
            }
        }
        Term.Side before = at == text
                ? Term.Side.NOTHING
                : automaton.alphabet.hasSides ? Term.Side.of(Raw.getByte(at - 1)) : Term.Side.OTHER;
        carried = null;
        window = at;
        return run(automaton, automaton.start(before), end);
    }

    private boolean run(Automaton automaton, int start, long end) {
        boolean wantsPositions = options.goal() == RegexOptions.Goal.POSITIONS;
        int[] ascii = automaton.alphabet.ascii;
        boolean found = false;
        int state = start;
        while (true) {
            long base = window;
            int available = (int) Math.min(end - base, WINDOW);
            int[] table = automaton.table;
            int matchedAt = -1;
            int step = 0;
            while (state != Automaton.DEAD && step < WINDOW) {
                int plain = skim(table, ascii, state, base, step, available);
                if (plain > step) {
                    state = table[trail[plain - 1]];
                    step = plain;
                    if (step == WINDOW) {
                        break;
                    }
                }
                int size = 1;
                int letter;
                if (step >= available) {
                    letter = automaton.alphabet.end();
                } else if ((letter = Raw.getByte(base + step)) >= 0) {
                    letter = ascii[letter];
                } else {
                    long after = Utf8.next(base + step, Math.min(end, base + step + 4));
                    letter = automaton.alphabet.letterOf(Utf8.decode(base + step, after));
                    size = (int) (after - base) - step;
                    trail[step + 1] = INSIDE_CHARACTER;
                    trail[step + 2] = INSIDE_CHARACTER;
                    trail[step + 3] = INSIDE_CHARACTER;
                }
                trail[step] = state + letter;
                int next = table[state + letter];
                if (next == Automaton.UNKNOWN) {
                    if (automaton.isFull()) {
                        break;
                    }
                    next = build(automaton, state, letter);
                    table = automaton.table;
                }
                if (next < 0) {
                    if (!wantsPositions) {
                        return true;
                    }
                    matchedAt = step;
                    next = -next;
                }
                state = next;
                step += size;
            }
            spend(step);
            if (matchedAt >= 0) {
                found = true;
                trace(automaton, matchedAt, Automaton.MATCHED, slots);
            }
            if (state == Automaton.DEAD) {
                return found;
            }
            if (wantsPositions) {
                carry(automaton, automaton.threads(state), step);
            }
            window += step;
            state = automaton.isFull() ? automaton.forgetAllBut(state) : state;
        }
    }

    /** Takes the known transitions on ASCII that end neither a match nor the search, and gives the step after them. */
    private int skim(int[] table, int[] ascii, int start, long base, int firstStep, int available) {
        int step = firstStep;
        for (int state = start; step < available; step++) {
            int character = Raw.getByte(base + step);
            if (character < 0) {
                break;
            }
            int cell = state + ascii[character];
            state = table[cell];
            if (state <= Automaton.DEAD) {
                break;
            }
            trail[step] = cell;
        }
        return step;
    }

    private int build(Automaton automaton, int state, int letter) {
        long before = automaton.work;
        int next = automaton.build(state, letter);
        spend(WORK_PER_INSTRUCTION * (automaton.work - before));
        return next;
    }

    /** Works out every live thread's slots, after which the trail is no longer needed. */
    private void carry(Automaton automaton, int threads, int steps) {
        spend((long) threads * steps);
        long[][] next = new long[threads][slotCount];
        for (int thread = 0; thread < threads; thread++) {
            trace(automaton, steps - 1, thread, next[thread]);
        }
        carried = next;
    }

    /** Follows back the thread that the transition at {@code last} led to, for the latest value of each slot. */
    private void trace(Automaton automaton, int last, int lastThread, long[] into) {
        int[] firstLinks = automaton.firstLinks;
        int[] parents = automaton.parents;
        long[] saves = automaton.saves;
        int thread = lastThread;
        long wanted = -1L >>> -slotCount;
        // Slot 0 is the first that a thread saves.
        for (int step = last; step != -1 && (wanted & 1) != 0; step--) {
            int cell = trail[step];
            if (cell != INSIDE_CHARACTER) {
                int link = firstLinks[cell] + thread;
                for (long saved = saves[link] & wanted; saved != 0; saved &= saved - 1) {
                    into[Long.numberOfTrailingZeros(saved)] = window + step;
                    wanted &= ~saved | (saved - 1);
                }
                thread = parents[link];
            }
        }
        long[] earlier = carried != null && (wanted & 1) != 0 ? carried[thread] : null;
        for (; wanted != 0; wanted &= wanted - 1) {
            int slot = Long.numberOfTrailingZeros(wanted);
            into[slot] = earlier == null ? UNSET : earlier[slot];
        }
    }

    /** One search is linear, but a large pattern makes it slow, and each of many may read to the end of the text. */
    private void spend(long work) {
        workLeft -= work;
        if (workLeft < 0) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "the regular expression needs too many steps for a text of this length");
        }
    }
}
