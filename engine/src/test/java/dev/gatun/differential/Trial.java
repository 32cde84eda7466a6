package dev.gatun.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.Unoptimized;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.optimize.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** An engine with random settings, for one query or several. It must end with no memory held. */
final class Trial implements AutoCloseable {
    private static final Set<ErrorCode> VALUE_ERRORS =
            Set.of(ErrorCode.CONVERSION, ErrorCode.OVERFLOW, ErrorCode.INVALID_ARGUMENT);
    private static final int MOST_BATCHES = 1500;

    final Gatun engine;

    private final BufferAllocator allocator = new RootAllocator();
    private final Dice dice;
    private final Path folder;
    private final List<String> names = new ArrayList<>();
    private final List<DataFrame> cached = new ArrayList<>();
    private final List<String> inserts = new ArrayList<>();
    private final List<String> settings = new ArrayList<>();
    private int tableSettings = Integer.MAX_VALUE;
    private boolean streams;

    /** @param rows those of the largest table */
    Trial(int rows, long memoryLimit, Dice dice, Path folder) {
        this.dice = dice;
        this.folder = folder;
        int threads = dice.size(16);
        int batchRows = Math.max(dice.percent(25) ? 4096 : dice.size(4096), rows / MOST_BATCHES);
        engine = Gatun.builder()
                .threads(threads)
                .batchRows(batchRows)
                .memoryLimit(memoryLimit)
                .timeout(Duration.ofMinutes(1))
                .open();
        settings.add(threads + " threads, batches of " + batchRows + ", " + memoryLimit + " bytes");
    }

    /** Gives the table to the engine under this name, in a random form. */
    void register(String name, Table table, boolean scannedOnce) throws IOException {
        Form drawn = dice.oneOf(Form.values());
        register(name, table, drawn == Form.STREAM && !scannedOnce ? Form.LOADED : drawn);
    }

    void register(String name, Table table, Form form) throws IOException {
        settings.add(name + " as " + form);
        streams |= form == Form.STREAM;
        names.addAll(List.of(name, Form.sourceOf(name)));
        inserts.addAll(form.register(engine, name, table, dice.fork(), allocator, folder));
    }

    /** Runs the INSERTs that are left, at times after a run of {@code query} that leaves a plan made for fewer rows. */
    void fillTables(String query) {
        if (query != null && !inserts.isEmpty() && dice.percent(50)) {
            settings.add("run before the inserts");
            try {
                engine.sql(query).execute();
            } catch (GatunException failure) {
                valueError(failure);
            }
        }
        inserts.forEach(engine::sql);
        inserts.clear();
    }

    /** The same rows, at times by way of Arrow vectors or of a cached table. */
    DataFrame perhapsKept(DataFrame query) {
        if (dice.percent(10)) {
            settings.add("cached");
            cached.add(query.cache());
            return cached.getLast();
        }
        if (dice.percent(70)) {
            return query;
        }
        String name = "result" + names.size();
        settings.add(name + " through Arrow");
        names.add(name);
        engine.register(name, query.toArrow(allocator));
        return engine.table(name);
    }

    Outcome run(DataFrame query) {
        return read(query, () -> perhapsKept(query).textCursor());
    }

    /** Runs it again with no other rules of the optimizer. */
    Outcome run(DataFrame query, Set<Rule> rules) {
        settings.add("then with the rules " + rules);
        return read(query, () -> Unoptimized.textCursor(engine, query, rules));
    }

    /** Whether its tables can be read more than once. */
    boolean canRepeat() {
        return !streams;
    }

    /** Forgets what was done for the last query alone. */
    void nextQuery() {
        tableSettings = Math.min(tableSettings, settings.size());
        settings.subList(tableSettings, settings.size()).clear();
    }

    private Outcome read(DataFrame query, Supplier<RowCursor> start) {
        List<String> types =
                query.schema().types().stream().map(Object::toString).toList();
        List<String[]> rows = new ArrayList<>();
        try (RowCursor cursor = start.get()) {
            while (cursor.next()) {
                String[] row = new String[types.size()];
                Arrays.setAll(row, cursor::getString);
                rows.add(row);
            }
        } catch (GatunException failure) {
            return valueError(failure);
        }
        return new Outcome.Answer(types, rows);
    }

    static boolean isAboutValues(GatunException failure) {
        return VALUE_ERRORS.contains(failure.code());
    }

    private static Outcome valueError(GatunException failure) {
        if (!isAboutValues(failure)) {
            throw failure;
        }
        return new Outcome.Failure(failure.getMessage());
    }

    @Override
    public void close() {
        try (allocator;
                engine) {
            cached.forEach(DataFrame::uncache);
            names.forEach(engine::unregister);
            assertThat(engine.memoryUsed()).as("engine memory").isZero();
        }
    }

    @Override
    public String toString() {
        return String.join(", ", settings);
    }
}
