package dev.gatun.function.regex;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A program's deterministic automaton, built a transition at a time in bounded memory, as RE2 does. A state is the
 * list of the program's live threads, best first. A transition also has a <em>link</em> for each thread that it leads
 * to, which says what thread that came from and what slots it saved. So a match's groups can be read off the
 * transitions backwards, with no second automaton (Dubé and Feeley, Acta Informatica 2000). For one thread.
 */
final class Automaton {
    static final int UNKNOWN = 0;
    static final int DEAD = 1;

    /** In place of a thread's number, the thread that has just matched. */
    static final int MATCHED = -1;

    private static final int FIRST_STATE = 2;
    private static final int MOST_INTS = 1 << 19;
    private static final int INTS_PER_STATE = 32;

    final Program program;
    final Alphabet alphabet;

    /** At a state plus a letter, the next state: negated if a match ends before that letter. */
    int[] table = new int[0];

    /** At the same cell, where its links start: the one before is the match's. */
    int[] firstLinks = new int[0];

    int[] parents = new int[16];
    long[] saves = new long[16];

    /** How many instructions have been followed. */
    long work;

    private final int width;
    private final boolean linked;
    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> known = new HashMap<>();
    private final int[] startStates = new int[Term.Side.values().length];
    private final BitSet visited = new BitSet();
    private final BitSet reached = new BitSet();
    private final Deque<Branch> branches = new ArrayDeque<>();
    private int links;
    private int ints;

    /** A thread is the number of the instruction at which it goes on. */
    private record State(IntBuffer threads, Term.Side before) {}

    private record Branch(int instruction, long saved) {}

    Automaton(Program program, boolean linked) {
        this.program = program;
        this.alphabet = new Alphabet(program);
        this.width = alphabet.end() + 1;
        this.linked = linked;
    }

    @SuppressWarnings("EnumOrdinal")
    int start(Term.Side before) {
        if (startStates[before.ordinal()] == UNKNOWN) {
            startStates[before.ordinal()] = number(new State(IntBuffer.wrap(new int[] {program.start}), before));
        }
        return startStates[before.ordinal()];
    }

    int threads(int state) {
        return state(state).threads().limit();
    }

    /** Roughly the memory that it takes, in ints. */
    int size() {
        return ints + 8 * program.instructions.size() + 256;
    }

    boolean isFull() {
        return ints > MOST_INTS;
    }

    /** Forgets every transition, and gives the new number of {@code state}. */
    int forgetAllBut(int state) {
        State kept = state(state);
        states.clear();
        known.clear();
        Arrays.fill(table, UNKNOWN);
        Arrays.fill(startStates, UNKNOWN);
        links = 0;
        ints = 0;
        return number(kept);
    }

    /** Fills in a cell of the table, and gives its value. */
    int build(int state, int letter) {
        State from = state(state);
        int character = letter == alphabet.end() ? -1 : alphabet.examples[letter];
        Term.Side after =
                character < 0 ? Term.Side.NOTHING : alphabet.hasSides ? Term.Side.of(character) : Term.Side.OTHER;
        IntStream.Builder threads = IntStream.builder();
        int matchLink = links;
        addLink(0, 0);
        firstLinks[state + letter] = links;
        visited.clear();
        reached.clear();
        boolean matched = false;
        // A match ends all the threads that rank below it.
        for (int thread = 0; thread < from.threads().limit() && !matched; thread++) {
            branches.clear();
            branches.push(new Branch(from.threads().get(thread), 0));
            while (!branches.isEmpty() && !matched) {
                Branch branch = branches.pop();
                if (visited.get(branch.instruction())) {
                    continue;
                }
                visited.set(branch.instruction());
                work++;
                long saved = branch.saved();
                switch (program.instructions.get(branch.instruction())) {
                    case Program.Fork(int next, int other) -> {
                        branches.push(new Branch(other, saved));
                        branches.push(new Branch(next, saved));
                    }
                    case Program.Save(int slot, int next) -> branches.push(new Branch(next, saved | (1L << slot)));
                    case Program.Check(Term.Anchor anchor, int next) -> {
                        if (anchor.holds(from.before(), after)) {
                            branches.push(new Branch(next, saved));
                        }
                    }
                    case Program.Consume(CharSet set, int next) -> {
                        if (!reached.get(next) && set.contains(character)) {
                            reached.set(next);
                            threads.add(next);
                            addLink(thread, saved);
                        }
                    }
                    case Program.Accept _ -> {
                        parents[matchLink] = thread;
                        saves[matchLink] = saved;
                        matched = true;
                    }
                }
            }
        }
        int next = reached.isEmpty()
                ? DEAD
                : number(new State(IntBuffer.wrap(threads.build().toArray()), after));
        table[state + letter] = matched ? -next : next;
        return table[state + letter];
    }

    private void addLink(int parent, long saved) {
        if (!linked) {
            return;
        }
        if (links == parents.length) {
            parents = Arrays.copyOf(parents, 2 * links);
            saves = Arrays.copyOf(saves, 2 * links);
        }
        parents[links] = parent;
        saves[links++] = saved;
        ints += 3;
    }

    private State state(int number) {
        return states.get((number - FIRST_STATE) / width);
    }

    private int number(State state) {
        return known.computeIfAbsent(state, _ -> {
            int number = FIRST_STATE + width * states.size();
            states.add(state);
            ints += INTS_PER_STATE + 2 * width + state.threads().limit();
            if (number + width > table.length) {
                table = Arrays.copyOf(table, 2 * number + width);
                firstLinks = Arrays.copyOf(firstLinks, table.length);
            }
            return number;
        });
    }
}
