package dev.gatun.function.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A set of code points. */
final class CharSet {
    private static final int END = Character.MAX_CODE_POINT + 1;
    static final CharSet ALL = new CharSet(0, END);
    static final CharSet NEWLINE = of('\n');
    static final CharSet WORD = ofRanges("09AZ__az");

    /** Ascending: the first member, the first after it that is none, the next member, and so on. */
    final int[] edges;

    private CharSet(int... edges) {
        this.edges = edges;
    }

    static CharSet of(int codePoint) {
        return new CharSet(codePoint, codePoint + 1);
    }

    static CharSet of(BitSet members) {
        IntStream.Builder edges = IntStream.builder();
        for (int start = members.nextSetBit(0); start >= 0; ) {
            int end = members.nextClearBit(start);
            edges.add(start).add(end);
            start = members.nextSetBit(end);
        }
        return new CharSet(edges.build().toArray());
    }

    /** From the first and last character of each range, in turn. */
    static CharSet ofRanges(String ends) {
        BitSet members = new BitSet();
        for (int at = 0; at < ends.length(); at += 2) {
            members.set(ends.charAt(at), ends.charAt(at + 1) + 1);
        }
        return of(members);
    }

    boolean contains(int codePoint) {
        return (rank(edges, codePoint) & 1) == 1;
    }

    /** How many of the ascending {@code edges} are at or below {@code codePoint}. */
    static int rank(int[] edges, int codePoint) {
        int found = Arrays.binarySearch(edges, codePoint);
        return found >= 0 ? found + 1 : ~found;
    }

    /** The one member, or -1. */
    int only() {
        return edges.length == 2 && edges[1] == edges[0] + 1 ? edges[0] : -1;
    }

    void addTo(BitSet members) {
        for (int at = 0; at < edges.length; at += 2) {
            members.set(edges[at], edges[at + 1]);
        }
    }

    CharSet negated() {
        int[] all = new int[edges.length + 2];
        System.arraycopy(edges, 0, all, 1, edges.length);
        all[all.length - 1] = END;
        int from = all[1] == 0 ? 2 : 0;
        int to = all[all.length - 2] == END ? all.length - 2 : all.length;
        return new CharSet(Arrays.copyOfRange(all, from, to));
    }

    /** With its members' other cases. */
    CharSet folded() {
        BitSet members = new BitSet();
        addTo(members);
        for (int at = 0; at < edges.length; at += 2) {
            Cases.OF.subMap(edges[at], edges[at + 1]).values().forEach(cases -> cases.forEach(members::set));
        }
        return of(members);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CharSet that && Arrays.equals(edges, that.edges);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(edges);
    }

    /** For each character that has other cases, all of them. */
    private static final class Cases {
        private static final int PAST_CASED = 0x1F000;
        static final NavigableMap<Integer, List<Integer>> OF = new TreeMap<>();

        static {
            for (int each = 0; each < PAST_CASED; each++) {
                int usual = Character.toLowerCase(Character.toUpperCase(each));
                // Unicode's folding keeps the Turkish letters apart from i.
                if (usual != each && each != 'İ' && each != 'ı') {
                    List<Integer> cases = OF.computeIfAbsent(usual, first -> new ArrayList<>(List.of(first)));
                    cases.add(each);
                    OF.put(each, cases);
                }
            }
        }

        private Cases() {}
    }
}
