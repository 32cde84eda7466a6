package dev.gatun.exchange;

import dev.gatun.column.Views;
import dev.gatun.memory.Raw;

/**
 * Finds the stream with the least key in log n comparisons (Knuth, TAOCP 5.4.1). Keys are BLOB views; most matches
 * are decided by their first 8 bytes, held here. Ties go to the earlier stream, which makes a merge stable.
 */
final class LoserTree {
    private static final long ENDED = 0;

    private final long[] keys;
    private final long[] abbreviations;
    /** The loser of the match at each inner node; the overall winner at 0. Stream s is the leaf at n + s. */
    private final int[] nodes;

    LoserTree(int streams) {
        keys = new long[streams];
        abbreviations = new long[streams];
        nodes = new int[streams];
    }

    void setKey(int stream, long view) {
        keys[stream] = view;
        abbreviations[stream] = abbreviate(view);
    }

    void setEnded(int stream) {
        keys[stream] = ENDED;
        abbreviations[stream] = Long.MAX_VALUE;
    }

    /** Plays every match, once all streams have a key or have ended. */
    void build() {
        nodes[0] = play(1);
    }

    /** Replays the matches of the winner, whose key has changed. */
    void replay() {
        int winner = nodes[0];
        for (int node = (nodes.length + winner) >>> 1; node > 0; node >>>= 1) {
            int rival = nodes[node];
            boolean rivalWins = beats(rival, winner);
            nodes[node] = rivalWins ? winner : rival;
            winner = rivalWins ? rival : winner;
        }
        nodes[0] = winner;
    }

    int winner() {
        return nodes[0];
    }

    boolean isEnded(int stream) {
        return keys[stream] == ENDED;
    }

    /** The best of those that lost to the winner, or -1 if no other stream is left. */
    int runnerUp() {
        int best = -1;
        for (int node = (nodes.length + nodes[0]) >>> 1; node > 0; node >>>= 1) {
            if (best < 0 || beats(nodes[node], best)) {
                best = nodes[node];
            }
        }
        return best < 0 || isEnded(best) ? -1 : best;
    }

    /** Whether {@code stream}, with the key at {@code view}, would come before {@code rival}'s present key. */
    boolean precedes(int stream, long view, int rival) {
        int order = Views.compare(view, keys[rival]);
        return order < 0 || (order == 0 && stream < rival);
    }

    private int play(int node) {
        if (node >= nodes.length) {
            return node - nodes.length;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = beats(left, right);
        nodes[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private boolean beats(int stream, int rival) {
        if (abbreviations[stream] != abbreviations[rival]) {
            return abbreviations[stream] < abbreviations[rival];
        }
        return !isEnded(stream) && (isEnded(rival) || precedes(stream, keys[stream], rival));
    }

    /** A view has 8 readable bytes either way: zero-padded inline, or more than 12 behind its pointer. */
    private static long abbreviate(long view) {
        return Long.reverseBytes(Raw.getLong(Views.bytes(view))) ^ Long.MIN_VALUE;
    }
}
