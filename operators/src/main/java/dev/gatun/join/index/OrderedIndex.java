package dev.gatun.join.index;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.expression.Comparison;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.search.KeySearch;
import dev.gatun.search.KeySearch.OnNull;
import dev.gatun.search.SortedKeys;
import dev.gatun.sort.KeyOrder;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The right rows, sorted by their keys and then by the column of a bound, so that a left row's candidates are a range.
 * A bound on a second column, such as the other end of an interval, thins that range out.
 */
public final class OrderedIndex {
    /**
     * @param thresholds if not 0, an int for each match: only the positions with at least that weight count. Each
     *     match is then a range of positions in its list, even if it has only one
     */
    public record Candidates(Matches ranges, long thresholds) {}

    private final List<Boolean> nullsMatch;
    private final List<Bound> sorting;
    private final @Nullable Bound second;
    private final SortedKeys keys;
    /** Whether the rows are intervals that do not overlap, so that only one at the end of a range can match. */
    private final boolean disjoint;

    private final @Nullable Weights weights;

    OrderedIndex(RightSide side, BuildRows rows, Run run, Scratch memory, Scratch passing) {
        Bound first = side.bounds().stream()
                .filter(bound -> bound.rule().canSort())
                .findFirst()
                .orElseThrow();
        this.sorting = side.bounds().stream()
                .filter(bound -> bound.right() == first.right() && bound.rule().canSort())
                .toList();
        this.second = side.bounds().stream()
                .filter(bound -> !sorting.contains(bound))
                .min(Comparator.comparing(bound -> bound.left() != first.left()))
                .orElse(null);
        this.nullsMatch = side.nullsMatch();
        List<FlatColumn> columns = Stream.concat(side.keys().stream(), Stream.of(first.right()))
                .map(rows::column)
                .toList();
        Selection usable = Selection.all(rows.size(), passing);
        for (int key = 0; key < columns.size(); key++) {
            boolean keepsNulls = key < nullsMatch.size()
                    ? nullsMatch.get(key)
                    : sorting.stream().allMatch(bound -> bound.rule().admitsNullRight());
            usable = usable.and(keepsNulls ? null : columns.get(key).validity(), passing);
        }
        if (second == null) {
            this.keys = SortedKeys.of(columns, usable, run, memory);
            this.disjoint = false;
            this.weights = null;
            return;
        }
        FlatColumn ends = rows.column(second.right());
        usable = usable.and(second.rule().admitsNullRight() ? null : ends.validity(), passing);
        this.keys = SortedKeys.of(
                columns, List.of(new SortedKeys.TieBreaker(ends, second.rule().keepsLeast())), usable, run, memory);
        this.disjoint = sorting.size() == 1 && areDisjoint(first, second, columns, ends);
        this.weights = disjoint ? null : new Weights(second.rule(), ends, usable, keys, run, memory);
    }

    /** Null unless {@link Candidates#thresholds} apply. */
    public @Nullable Weights weights() {
        return weights;
    }

    /** @param leftKeys the positions of the batch's key columns */
    public Candidates find(Batch batch, List<Integer> leftKeys, Scratch scratch) {
        Selection selection = batch.selection();
        KeySearch search = keys.search(selection, scratch);
        for (int key = 0; key < leftKeys.size(); key++) {
            search.narrow(
                    Comparison.EQUAL, batch.flat(leftKeys.get(key)), nullsMatch.get(key) ? OnNull.NULLS : OnNull.NONE);
            search.nextKey();
        }
        sorting.forEach(bound -> search.narrow(
                bound.rule().comparison(),
                batch.flat(bound.left()),
                bound.rule().onNullLeft()));
        Matches found = Matches.allocate(selection.count(), keys.order(), scratch);
        boolean last = disjoint && sorting.getFirst().rule().keepsLeast();
        long rows = selection.rowsUnlessAll();
        long count = 0;
        for (int i = 0; i < selection.count(); i++) {
            long start = search.start(i);
            long length = search.end(i) - start;
            long kept = disjoint ? Math.min(length, 1) : length;
            Raw.putInt(found.rows() + 4 * count, Selection.rowOrIndex(rows, i));
            Raw.putLong(found.matches() + 8 * count, kept << 32 | (last ? start + length - kept : start));
            count += -length >>> 63;
        }
        if (weights == null) {
            return new Candidates(namingSingles(found.withCount(count)), 0);
        }
        Selection left = Selection.ofRows(found.rows(), (int) count, batch.size(), scratch);
        return new Candidates(
                found.withCount(count),
                weights.thresholds(batch.flat(requireNonNull(second).left()), left, scratch));
    }

    String method() {
        return disjoint ? "sorted, for the nearest row" : "sorted, for a range join";
    }

    private static Matches namingSingles(Matches found) {
        for (long at = found.matches(); at != found.matches() + 8L * found.count(); at += 8) {
            if (Raw.getInt(at + 4) == 1) {
                Raw.putInt(at, Selection.row(found.list(), Raw.getInt(at)));
            }
        }
        return found;
    }

    /** @param columns the keys, and then the column of {@code first} */
    private boolean areDisjoint(Bound first, Bound other, List<FlatColumn> columns, FlatColumn ends) {
        if (first.left() != other.left()
                || first.rule().keepsLeast() == other.rule().keepsLeast()
                || first.rule().nullRightPasses()
                || first.rule().nullLeftPasses()
                || other.rule().nullLeftPasses()) {
            return false;
        }
        FlatColumn lows = first.rule().keepsLeast() ? columns.getLast() : ends;
        FlatColumn highs = first.rule().keepsLeast() ? ends : columns.getLast();
        SortKey ascending = new SortKey(0, false, false);
        int mostOrder = first.rule().isStrict() || other.rule().isStrict() ? 0 : -1;
        List<FlatColumn> groups = columns.subList(0, columns.size() - 1);
        for (int position = 1; position < keys.size(); position++) {
            int before = Selection.row(keys.order(), position - 1);
            int row = Selection.row(keys.order(), position);
            boolean overlaps = lows.isNull(row) || KeyOrder.compare(ascending, highs, before, lows, row) > mostOrder;
            if (overlaps && groups.stream().allMatch(key -> KeyOrder.compare(ascending, key, before, key, row) == 0)) {
                return false;
            }
        }
        return true;
    }
}
