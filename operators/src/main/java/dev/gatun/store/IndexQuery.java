package dev.gatun.store;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.expression.Comparison;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.ScanFilter;
import dev.gatun.scan.ValueRange;
import dev.gatun.search.KeySearch;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one scan's filters ask of an index: values of its first columns, and then some values or a range of the next. */
public final class IndexQuery {
    /** Probes that all have the same number of rows, which is the number of searches. */
    private record Step(Comparison comparison, FlatColumn probes, boolean thenNextKey) {}

    private final List<Step> steps = new ArrayList<>();
    private final List<Value> equalities = new ArrayList<>();
    private final Scratch scratch;
    private ScanFilter.@Nullable First first;

    /** @param filters for each of the index's columns, those that the scan has on it */
    public IndexQuery(List<List<ScanFilter>> filters, Run run, Scratch scratch) {
        this.scratch = scratch;
        for (List<ScanFilter> onColumn : filters) {
            List<ValueRange> ranges =
                    onColumn.stream().map(filter -> filter.range().apply(run)).toList();
            Optional<Value> point = ranges.stream()
                    .filter(range ->
                            !range.nulls() && range.low() != null && range.low().equals(range.high()))
                    .map(ValueRange::low)
                    .findFirst();
            if (point.isEmpty()) {
                finishWith(onColumn, ranges, run);
                return;
            }
            equalities.add(point.get());
        }
        addEqualities(1, false);
    }

    /** Whether it rules any row out. */
    public boolean narrows() {
        return !steps.isEmpty() || first != null;
    }

    /** Present if just the first rows in the order of the first column are wanted. */
    ScanFilter.@Nullable First first() {
        return first;
    }

    int searches() {
        return steps.getFirst().probes.size();
    }

    KeySearch search(IndexRun run) {
        KeySearch search = run.keys().search(Selection.all(searches(), scratch), scratch);
        for (Step step : steps) {
            search.narrow(step.comparison, step.probes, KeySearch.OnNull.NONE);
            if (step.thenNextKey) {
                search.nextKey();
            }
        }
        return search;
    }

    private void finishWith(List<ScanFilter> filters, List<ValueRange> ranges, Run run) {
        FlatColumn listed = null;
        for (int index = 0; index < filters.size(); index++) {
            FlatColumn values = listedBy(filters.get(index), ranges.get(index), run);
            listed = values != null && (listed == null || values.size() < listed.size()) ? values : listed;
        }
        List<Step> last = new ArrayList<>();
        if (listed != null) {
            last.add(new Step(Comparison.EQUAL, listed, false));
        } else {
            for (ValueRange range : ranges) {
                if (range.low() != null && !range.nulls()) {
                    last.add(new Step(Comparison.GREATER_OR_EQUAL, repeated(range.low(), 1), false));
                }
                if (range.high() != null && !range.nulls()) {
                    last.add(new Step(Comparison.LESS_OR_EQUAL, repeated(range.high(), 1), false));
                }
            }
        }
        addEqualities(listed == null ? 1 : listed.size(), !last.isEmpty());
        steps.addAll(last);
        for (ScanFilter filter : filters) {
            first = steps.isEmpty() && filter.hint() instanceof ScanFilter.First wanted ? wanted : first;
        }
    }

    private @Nullable FlatColumn listedBy(ScanFilter filter, ValueRange range, Run run) {
        List<Value> only = range.only();
        if (only != null && !range.nulls() && !only.isEmpty()) {
            return Values.toColumn(only.getFirst().type(), only, scratch);
        }
        return filter.hint() instanceof ScanFilter.Keys keys ? keys.values().apply(run) : null;
    }

    private void addEqualities(int searches, boolean moreFollows) {
        for (int key = 0; key < equalities.size(); key++) {
            boolean goesOn = moreFollows || key < equalities.size() - 1;
            steps.add(new Step(Comparison.EQUAL, repeated(equalities.get(key), searches), goesOn));
        }
    }

    private FlatColumn repeated(Value value, int count) {
        return Values.toColumn(value.type(), Collections.nCopies(count, value), scratch);
    }
}
