package dev.gatun.window.aggregate;

import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.window.Computation;
import dev.gatun.window.Frames;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes an aggregate once for each run of rows with the same frame, as those of a partition or its peers may have. */
final class DistinctFrames implements Computation {
    private final Frames frames;
    private final Aggregator aggregator;

    DistinctFrames(Frames frames, Aggregator aggregator) {
        this.frames = frames;
        this.aggregator = aggregator;
    }

    @Override
    public Column compute(Slice slice) {
        List<Spans> all = slice.frame(frames);
        Scratch scratch = slice.scratch;
        FlatColumn codeColumn = FlatColumn.allocate(PrimitiveType.INTEGER, slice.count, scratch);
        long codes = codeColumn.data().fill(0).address();
        all.forEach(part -> markChanges(part, slice.count, codes));
        int count = addUp(codes, slice.count) + 1;
        if (count == slice.count) {
            return aggregator.compute(all, count, slice);
        }
        List<Spans> distinct =
                all.stream().map(part -> compact(part, codes, slice)).toList();
        List<Integer> lastFrame = distinct.stream()
                .flatMap(part -> Stream.of(part.start(count - 1), part.end(count - 1)))
                .toList();
        Last last = slice.workspace.state(this, Last::new);
        if (count == 1 && last.value != null && lastFrame.equals(last.frame)) {
            return new ConstantColumn(last.value, slice.count);
        }
        FlatColumn results =
                Flatten.toLane(aggregator.compute(distinct, count, slice), Selection.all(count, scratch), scratch);
        last.remember(lastFrame, results.slice(count - 1, 1, scratch));
        return results.layout() == Layout.VIEW
                ? new DictionaryColumn(codeColumn, results)
                : Flatten.take(results, codes, slice.count, scratch);
    }

    private static void markChanges(Spans part, int count, long marks) {
        for (int i = 1; i < count; i++) {
            int change = (part.start(i) ^ part.start(i - 1)) | (part.end(i) ^ part.end(i - 1));
            Raw.putInt(marks + 4L * i, Raw.getInt(marks + 4L * i) | -change >>> 31);
        }
    }

    private static int addUp(long marks, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += Raw.getInt(marks + 4L * i);
            Raw.putInt(marks + 4L * i, sum);
        }
        return sum;
    }

    private static Spans compact(Spans part, long codes, Slice slice) {
        Spans distinct = Spans.allocate(slice.count, slice.scratch);
        for (int i = 0; i < slice.count; i++) {
            distinct.set(Raw.getInt(codes + 4L * i), part.start(i), part.end(i));
        }
        return distinct;
    }

    /** One task's latest result, since a frame may last for many batches. */
    private static final class Last {
        private final Scratch memory;
        private List<Integer> frame = List.of();
        private @Nullable FlatColumn value;

        Last(Scratch memory) {
            this.memory = memory;
        }

        void remember(List<Integer> newFrame, FlatColumn newValue) {
            memory.reset();
            newValue.retain();
            value = memory.hold(newValue);
            frame = newFrame;
        }
    }
}
