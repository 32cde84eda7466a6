package dev.gatun.dataset;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.error.GatunException;
import dev.gatun.file.FileTable;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.type.Field;
import dev.gatun.type.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Estimates from the files' metadata, and from a few batches that are spread over them. */
final class DatasetStatistics implements Statistics {
    private static final int SPOTS = 8;
    private static final int MOST_FILES = 64;

    /** At least as many as a sample keeps. */
    private static final int ROWS_WANTED = 4096;

    private final Dataset dataset;
    private final long rows;
    private final TableSample sample;
    private final Map<Integer, ColumnStatistics> columns = new ConcurrentHashMap<>();

    DatasetStatistics(Dataset dataset, long rows) {
        this.dataset = dataset;
        this.rows = rows;
        this.sample = new TableSample(
                dataset.schema(),
                rows,
                this::blocks,
                dataset.reading().resources().memory());
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public ColumnStatistics column(int column) {
        return columns.computeIfAbsent(column, this::describe);
    }

    @Override
    public Optional<TableSample> sample() {
        return Optional.of(sample);
    }

    private ColumnStatistics describe(int column) {
        ColumnStatistics seen = sample.column(column);
        if (dataset.isFromPath(column)) {
            long distinct = dataset.files().stream()
                    .map(file -> dataset.constant(file, column))
                    .distinct()
                    .count();
            return new ColumnStatistics(distinct, seen.nullShare(), seen.min(), seen.max(), false);
        }
        Field field = dataset.schema().field(column);
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        long distinct = rows;
        try {
            for (int index : spread(dataset.files().size(), MOST_FILES)) {
                FileTable table = dataset.reading().table(dataset.files().get(index));
                int own = table.schema().fields().indexOf(field);
                ColumnStatistics stated = own < 0 ? ColumnStatistics.unknown(rows) : table.statistics(own);
                min = Math.min(min, stated.min());
                max = Math.max(max, stated.max());
                distinct = dataset.files().size() == 1 ? stated.distinct() : rows;
            }
        } catch (GatunException _) {
            // The scan reports the cause.
            return seen;
        }
        if (!Double.isFinite(max - min)) {
            return seen;
        }
        Lane lane = field.type().lane();
        double possible = lane == Lane.INT || lane == Lane.LONG ? max - min + 1 : (double) rows;
        long estimate = (long) Math.min(possible, (double) Math.min(distinct, seen.distinct()));
        return new ColumnStatistics(estimate, seen.nullShare(), min, max, seen.isSorted());
    }

    private List<? extends RowBlock> blocks(int column, Scratch holder) {
        List<Block> blocks = new ArrayList<>();
        int count = dataset.files().size();
        long perFile = Math.max(1, rows / Math.max(1, count));
        List<Integer> files = spread(count, Math.clamp(2 * ROWS_WANTED / perFile, SPOTS, MOST_FILES));
        try (Pass pass = new Pass(dataset, List.of(column), List.of(), null);
                BatchBuilder copies = new BatchBuilder(
                        Batch.DEFAULT_ROWS, holder.pool(), batch -> blocks.add(new Block(holder.hold(batch))))) {
            for (int index : files) {
                // Text can only be read from its start.
                List<Integer> parts = dataset.reading().format().isText()
                        ? List.of(0)
                        : spread(countParts(pass, index), Math.ceilDiv(SPOTS, files.size()));
                copy(pass, index, parts, copies);
            }
            copies.flush();
        }
        return blocks;
    }

    private static int countParts(Pass pass, int index) {
        try (OpenFile file = new OpenFile(pass, index)) {
            for (int count = 0; ; count++) {
                try (OpenFile.Part part = file.next()) {
                    if (part.isLast()) {
                        return count;
                    }
                }
            }
        }
    }

    private static void copy(Pass pass, int index, List<Integer> parts, BatchBuilder copies) {
        try (OpenFile file = new OpenFile(pass, index)) {
            for (int number = 0; !parts.isEmpty() && number <= parts.getLast(); number++) {
                try (OpenFile.Part part = file.next();
                        Scratch scratch = new Scratch(pass.memory())) {
                    if (!parts.contains(number)) {
                        continue;
                    }
                    part.load();
                    for (int taken = 0; taken < ROWS_WANTED && part.next(scratch) instanceof Pull.Rows next; ) {
                        copies.append(next.batch(), scratch);
                        taken += next.batch().size();
                        scratch.reset();
                    }
                }
            }
        }
    }

    /** At most {@code most} of the numbers below {@code count}, evenly from the first to the last. */
    static List<Integer> spread(int count, int most) {
        int picks = Math.min(count, most);
        return IntStream.range(0, picks)
                .mapToObj(pick -> (int) (pick * (count - 1L) / Math.max(1, picks - 1)))
                .toList();
    }

    private record Block(DenseBatch batch) implements RowBlock {
        @Override
        public long rows() {
            return batch.size();
        }

        @Override
        public long bytes() {
            return batch.bytes();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            FlatColumn slice = batch.columns().getFirst().slice((int) offset, count, scratch);
            return Batch.of(List.of(slice), Selection.all(count, scratch), scratch);
        }
    }
}
