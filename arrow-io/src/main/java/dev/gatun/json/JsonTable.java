package dev.gatun.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.file.FileScan;
import dev.gatun.file.FileTable;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ScanRequest;
import dev.gatun.file.Split;
import dev.gatun.memory.Scratch;
import dev.gatun.type.NestedType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** @param isObjects whether each row is an object of columns, rather than the value of the one column */
record JsonTable(
        Schema schema, long rows, JsonFile.Framing framing, boolean isObjects, Typing typing, List<String> notices)
        implements FileTable {
    private static final int BLOCKS_FOR_THE_PLANNER = 8;

    /** Every column takes room in every row, though few rows may have its key. */
    private static final int MOST_VALUES_IN_A_BATCH = 1 << 19;

    @Override
    public long heapBytes() {
        return 1024 + 256L * (schema.size() + leaves(schema.types()));
    }

    @Override
    public FileScan scan(RangeReader reader, ScanRequest request) throws IOException {
        JsonFile file = new JsonFile(reader, framing);
        Blocks blocks = new Blocks(file, Blocks.USUAL_BYTES);
        return new FileScan() {
            private CompletableFuture<Long> rowsSoFar = CompletableFuture.completedFuture(0L);
            private long given;

            @Override
            public @Nullable Split next() throws IOException {
                Block block = request.context().isSample() && given++ == BLOCKS_FOR_THE_PLANNER ? null : blocks.next();
                if (block == null) {
                    return null;
                }
                BlockSplit split = new BlockSplit(file, block, request, rowsSoFar);
                rowsSoFar = split.rowsAfter;
                return split;
            }

            @Override
            public void close() throws IOException {
                blocks.close();
            }
        };
    }

    private static int leaves(List<Type> types) {
        return types.stream()
                .mapToInt(type -> type instanceof NestedType nested ? leaves(nested.parts()) : 1)
                .sum();
    }

    private final class BlockSplit implements Split {
        private final JsonFile file;
        private final Block block;
        private final ScanRequest request;
        private final int batchRows;
        private final CompletableFuture<Long> rowsBefore;
        private final CompletableFuture<Long> rowsAfter = new CompletableFuture<>();
        private @Nullable RowParser parser;
        private long firstRow;
        private int size;

        BlockSplit(JsonFile file, Block block, ScanRequest request, CompletableFuture<Long> rowsBefore) {
            this.file = file;
            this.block = block;
            this.request = request;
            this.rowsBefore = rowsBefore;
            this.batchRows = Math.clamp(
                    MOST_VALUES_IN_A_BATCH / (leaves(request.types()) + 1),
                    1,
                    request.context().batchRows());
        }

        @Override
        public void load() throws IOException {
            if (request.rowNumbers()) {
                try {
                    int count = Sample.visit(file, block, RowParser.SKIP);
                    firstRow = rowsBefore.join();
                    rowsAfter.complete(firstRow + count);
                } catch (IOException | RuntimeException | Error failure) {
                    rowsAfter.completeExceptionally(failure);
                    throw failure;
                }
            }
        }

        @Override
        public @Nullable Batch next(Scratch scratch) {
            List<Builder> columns = new ArrayList<>();
            for (int index = 0; index < request.columns().size(); index++) {
                String name = schema.field(request.columns().get(index)).name();
                columns.add(Builder.of(name, request.types().get(index), typing, scratch));
            }
            try {
                if (parser == null) {
                    parser = new RowParser(file, block);
                }
                firstRow += size;
                size = parser.read(batchRows, visitor(columns));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            return size == 0
                    ? null
                    : Batch.of(
                            columns.stream().map(column -> column.finish(size)).toList(),
                            Selection.all(size, scratch),
                            scratch);
        }

        @Override
        public long firstRow() {
            return firstRow;
        }

        @Override
        public void close() {
            rowsAfter.cancel(false);
            if (parser != null) {
                parser.close();
            }
        }

        private RowParser.Visitor visitor(List<Builder> columns) {
            if (!isObjects) {
                return columns.isEmpty() ? RowParser.SKIP : columns.getFirst()::add;
            }
            @Nullable Builder[] wanted = new Builder[schema.size()];
            for (int index = 0; index < columns.size(); index++) {
                wanted[request.columns().get(index)] = columns.get(index);
            }
            Members members = new Members("", schema.names(), wanted, typing);
            return (json, row) -> {
                if (json.hasToken(JsonToken.START_OBJECT)) {
                    members.read(json, row);
                } else if (!json.hasToken(JsonToken.VALUE_NULL)) {
                    throw Typing.mixedRows();
                }
            };
        }
    }
}
