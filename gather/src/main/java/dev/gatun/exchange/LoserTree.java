package dev.gatun.exchange;

import dev.gatun.column.Views;
import dev.gatun.memory.Raw;

/**
 * Finds the stream with the least key in log n comparisons (Knuth, TAOCP 5.4.1). Keys are BLOB views; most matches
 * are decided, without a branch, by their first 12 bytes, held here. Ties go to the earlier stream, which makes a merge stable.
 */
final class LoserTree {
    private static final long ENDED = 0;
    private static final int STREAM_BITS = 27;
    private static final int LENGTH_BITS = 4;
    private static final long LONG_KEY = Views.MAX_INLINE + 1;

    private final long[] keys;
    /** Each key's first 8 bytes. */
    private final long[] heads;
    /** Its next 4 bytes, then its length up to {@link #LONG_KEY}, then the stream: 63 bits that order as the rest do. */
    private final long[] tails;
    /** The loser of the match at each inner node; the overall winner at 0. Stream s is the leaf at n + s. */
    private final int[] nodes;

    LoserTree(int streams) {
        keys = new long[streams];
        heads = new long[streams];
        tails = new long[streams];
        nodes = new int[streams];
    }

    void setKey(int stream, long view) {
        keys[stream] = view;
        // Twelve bytes are readable either way: zero-padded inline, or more than that behind the pointer.
        long bytes = Views.bytes(view);
        long next = Integer.toUnsignedLong(Integer.reverseBytes(Raw.getInt(bytes + 8)));
        heads[stream] = Long.reverseBytes(Raw.getLong(bytes));
        tails[stream] = ((next << LENGTH_BITS | Math.min(Views.length(view), LONG_KEY)) << STREAM_BITS) | stream;
    }

    void setEnded(int stream) {
        keys[stream] = ENDED;
        heads[stream] = -1;
        tails[stream] = Long.MAX_VALUE;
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
            int swap = (rival ^ winner) & -wins(rival, winner);
            nodes[node] = rival ^ swap;
            winner ^= swap;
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
            if (best < 0 || wins(nodes[node], best) != 0) {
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
        boolean leftWins = wins(left, right) != 0;
        nodes[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    /** 1 if {@code stream} comes first, else 0. */
    private int wins(int stream, int rival) {
        long head = heads[stream];
        long rivalHead = heads[rival];
        long tail = tails[stream];
        long differ = (head ^ rivalHead) | ((tail ^ tails[rival]) >>> STREAM_BITS);
        if ((differ | (((tail >>> STREAM_BITS) & ((1 << LENGTH_BITS) - 1)) ^ LONG_KEY)) == 0) {
            return precedes(stream, keys[stream], rival) ? 1 : 0;
        }
        // The borrow out of a 128-bit subtraction.
        long difference = head - rivalHead - ((tail - tails[rival]) >>> 63);
        return (int) (((~head & rivalHead) | ((~head | rivalHead) & difference)) >>> 63);
    }
}
