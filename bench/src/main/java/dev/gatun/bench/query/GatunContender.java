package dev.gatun.bench.query;

import dev.gatun.Gatun;
import dev.gatun.bench.data.ArrowFiles;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Gatun through its public API, with its default settings but for the threads. */
public final class GatunContender implements Contender {
    private final BufferAllocator allocator = new RootAllocator();
    private final Gatun db;

    public GatunContender(int threads) {
        this.db = Gatun.builder().threads(threads).open();
    }

    @Override
    public String name() {
        return "Gatun";
    }

    @Override
    public void load(Table table) throws IOException {
        switch (table.form()) {
            case ARROW_FILE -> db.register(table.name(), table.source().file());
            case ARROW_BATCHES ->
                db.register(table.name(), ArrowFiles.read(table.source().file(), allocator));
            case LOADED ->
                execute("CREATE TABLE " + table.name() + " AS SELECT * FROM "
                        + Table.quoted(table.source().file()));
            case SHARED_FILE -> execute(table.asView());
        }
    }

    @Override
    public void execute(String sql) {
        db.sql(sql);
    }

    Gatun db() {
        return db;
    }

    @Override
    public <T> T run(Query query, ResultConsumer<T> consumer) throws IOException {
        try (ArrowReader result = query.frame().apply(db).toArrow(allocator)) {
            return consumer.consume(result);
        }
    }

    @Override
    public void close() {
        db.close();
        allocator.close();
    }
}
