package dev.gatun.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Views;
import dev.gatun.error.GatunException;
import dev.gatun.file.Closing;
import dev.gatun.file.FileScan;
import dev.gatun.file.FileTable;
import dev.gatun.file.InputFile;
import dev.gatun.file.Options;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ScanContext;
import dev.gatun.file.ScanRequest;
import dev.gatun.file.Split;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Zone;
import dev.gatun.text.TextFormatter;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that a scan of a file gives, with values as text. Its splits are loaded at once, on several threads. */
record Read(List<String> columns, List<List<String>> rows, List<String> notices) {
    private static final Map<String, Type> TYPES = Stream.of(
                    PrimitiveType.VARCHAR,
                    PrimitiveType.INTEGER,
                    PrimitiveType.DOUBLE,
                    PrimitiveType.DATE,
                    new DurationType(Resolution.MILLISECOND),
                    new DecimalType(5, 2))
            .collect(Collectors.toMap(Type::toString, type -> type));

    static Read of(Path path, Map<String, ?> given, int blockBytes) throws IOException {
        Options options = new Options(given, TYPES::get, ZoneOffset.UTC);
        CsvFormat format = new CsvFormat(options, blockBytes);
        options.checkAllKnown("csv");
        MemoryPool pool = new MemoryPool(1 << 30);
        try (RangeReader file = InputFile.of(path).open()) {
            FileTable table = format.open(file, pool);
            Context context = new Context(pool, new CopyOnWriteArrayList<>(table.notices()), new ArrayList<>());
            List<Integer> all =
                    IntStream.range(0, table.schema().size()).boxed().toList();
            List<Type> types = table.schema().types().stream()
                    .map(type -> type == PrimitiveType.NULL ? PrimitiveType.VARCHAR : type)
                    .toList();
            List<List<String>> rows;
            try (FileScan scan = table.scan(file, new ScanRequest(all, types, List.of(), true, context))) {
                rows = scan(scan, pool);
            } finally {
                Closing.all(context.shared());
            }
            List<String> columns = all.stream()
                    .map(column -> table.schema().field(column).name() + " " + types.get(column))
                    .toList();
            return new Read(columns, rows, context.notices());
        } finally {
            assertThat(pool.usedBytes()).isZero();
            pool.close();
        }
    }

    /** As in {@code a BIGINT|b VARCHAR / 1|x / 2|null}. */
    String table() {
        return Stream.concat(Stream.of(columns), rows.stream())
                .map(row -> String.join("|", row))
                .collect(Collectors.joining(" / "));
    }

    private static List<List<String>> scan(FileScan scan, MemoryPool pool) throws IOException {
        List<Split> splits = new ArrayList<>();
        List<CompletableFuture<Void>> loads = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(3);
                Scratch scratch = new Scratch(pool)) {
            for (Split split; (split = scan.next()) != null; ) {
                splits.add(split);
                loads.add(load(split, threads));
            }
            for (int index = 0; index < splits.size(); index++) {
                loads.get(index).join();
                for (Batch batch; (batch = splits.get(index).next(scratch)) != null; scratch.reset()) {
                    assertThat(splits.get(index).firstRow()).isEqualTo(rows.size());
                    append(batch, rows, scratch);
                }
            }
        } catch (CompletionException failure) {
            throw GatunException.from(failure.getCause());
        } finally {
            splits.forEach(Split::close);
        }
        return rows;
    }

    private static CompletableFuture<Void> load(Split split, ExecutorService threads) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        split.load();
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                },
                threads);
    }

    private static void append(Batch batch, List<List<String>> rows, Scratch scratch) {
        int first = rows.size();
        Stream.<List<String>>generate(ArrayList::new).limit(batch.size()).forEach(rows::add);
        for (int column = 0; column < batch.width(); column++) {
            FlatColumn values = batch.flat(column);
            FlatColumn texts =
                    TextFormatter.of(values.type(), Zone.of(ZoneOffset.UTC)).format(values, batch.selection(), scratch);
            for (int row = 0; row < batch.size(); row++) {
                rows.get(first + row)
                        .add(
                                texts.isNull(row)
                                        ? null
                                        : new String(Views.toArray(texts.address(row)), StandardCharsets.UTF_8));
            }
        }
    }

    private record Context(MemoryPool memory, List<String> notices, List<AutoCloseable> shared) implements ScanContext {
        @Override
        public int batchRows() {
            return 1000;
        }

        @Override
        public int threads() {
            return 3;
        }

        @Override
        public void notice(String message) {
            notices.add(message);
        }

        @Override
        public synchronized <S extends AutoCloseable> S shared(Class<S> kind, Supplier<S> initial) {
            if (shared.isEmpty()) {
                shared.add(initial.get());
            }
            return kind.cast(shared.getFirst());
        }
    }
}
