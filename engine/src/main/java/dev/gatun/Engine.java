package dev.gatun;

import dev.gatun.arrow.ArrowBlock;
import dev.gatun.arrow.ArrowSink;
import dev.gatun.arrow.ArrowTable;
import dev.gatun.catalog.Catalog;
import dev.gatun.commit.Timeline;
import dev.gatun.dataset.Datasets;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.explain.Explain;
import dev.gatun.explain.Step;
import dev.gatun.export.Rows;
import dev.gatun.lower.Lowering;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.optimize.Optimizer;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.pipeline.Sink;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.prepare.PlanCache;
import dev.gatun.prepare.Prepared;
import dev.gatun.prepare.Pruning;
import dev.gatun.prepare.Scans;
import dev.gatun.resolve.Resolver;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import dev.gatun.table.Compactor;
import dev.gatun.table.MemoryTable;
import dev.gatun.table.Storage;
import dev.gatun.type.Schema;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Gatun} and its DataFrames, and the path from a relation to a running query. */
final class Engine {
    private final Resources resources;
    private final @Nullable Duration timeout;
    private final Holdings holdings = new Holdings();
    private final Consumer<String> notices;
    private final Storage storage;
    private final Tables tables;
    private final PlanCache plans;
    private final Path tempDirectory;
    private volatile ZoneId zone;

    Engine(
            Resources resources,
            ZoneId zone,
            @Nullable Duration timeout,
            int cachedPlans,
            Path tempDirectory,
            Consumer<String> notices) {
        this.resources = resources;
        this.zone = zone;
        this.timeout = timeout;
        this.plans = new PlanCache(cachedPlans, resources.memory());
        this.tempDirectory = tempDirectory;
        this.notices = notices;
        this.storage = new Storage(
                resources.memory(),
                new Timeline(),
                new Compactor((pipeline, reader) -> drain(Results.start(resources, pipeline, null), reader)),
                new KeyCheck(this),
                timeout);
        Datasets files = new Datasets(resources, tempDirectory, new EngineCasts(), notices, timeout);
        this.tables = holdings.add(new Tables(files, storage.timeline()));
    }

    MemoryPool memory() {
        return resources.memory();
    }

    Storage storage() {
        return storage;
    }

    void notice(String notice) {
        notices.accept(notice);
    }

    Path tempDirectory() {
        return tempDirectory;
    }

    ZoneId zone() {
        return zone;
    }

    Lease lease() {
        return tables().lease(zone);
    }

    Holdings holdings() {
        return holdings;
    }

    Tables tables() {
        holdings.checkOpen();
        return tables;
    }

    /** Takes over {@code table}, even if the engine has closed. */
    void putTable(String name, ArrowTable table) {
        tables.putTable(name, table);
    }

    PlanCache plans() {
        return plans;
    }

    Loads loads() {
        return new Loads(this);
    }

    /** Runs {@code query} now, and keeps its rows until {@link #uncache} or the engine's end. */
    Relation cache(Relation query) {
        MemoryTable table = loads().toTable("cached rows", query);
        tables.keep(table);
        return new Relation.Source(table);
    }

    /** Frees what {@link #cache} gave, once its running queries end. Does nothing to any other relation. */
    void uncache(Relation cached) {
        if (cached instanceof Relation.Source(MemoryTable table)) {
            tables.forget(table);
        }
    }

    Resolver resolver(Catalog catalog) {
        return new Resolver(catalog, zone, Instant.now(), plans.functions());
    }

    LogicalPlan resolve(Relation query, Lease catalog) {
        return resolve(catalog, resolver -> resolver.resolve(query, List.of()));
    }

    /** @param work may be run several times */
    LogicalPlan resolve(Lease catalog, Function<Resolver, LogicalPlan> work) {
        Instant now = Instant.now();
        return new Pruning(catalog, memory())
                .resolve(names -> work.apply(new Resolver(names, zone, now, plans.functions())));
    }

    /** A resolved query, to be written. Its time runs from now. */
    Rows rows(LogicalPlan resolved, Lease catalog) {
        LogicalPlan plan = Optimizer.optimize(resolved);
        long start = System.nanoTime();
        return new Rows() {
            @Override
            public Resources resources() {
                return resources;
            }

            @Override
            public <T extends Retained> Pipeline<T> into(Sink<T> sink) {
                return lower(plan, catalog, sink);
            }

            @Override
            public <T extends Retained> void drain(Pipeline<T> pipeline, Consumer<T> reader) {
                Duration spent = Duration.ofNanos(System.nanoTime() - start).truncatedTo(ChronoUnit.SECONDS);
                Engine.this.drain(
                        Results.start(resources, pipeline, timeout == null ? null : timeout.minus(spent)), reader);
            }
        };
    }

    /** Checks that the files can be read, and opens no more of them than any query would. */
    Relation.File checked(FileSpec files, String name) {
        try (Lease catalog = lease()) {
            catalog.file(files);
            return new Relation.File(files, name, null);
        }
    }

    /** The pipelines of an optimized plan, over the tables as they are now. */
    static <T extends Retained> Pipeline<T> lower(LogicalPlan plan, Lease catalog, Sink<T> sink) {
        return Lowering.lower(bind(plan, catalog), sink);
    }

    private static LogicalPlan bind(LogicalPlan plan, Lease catalog) {
        LogicalPlan bound = Scans.replace(plan, catalog::bind);
        catalog.settle();
        return bound;
    }

    <T extends Retained> Results<T> run(Pipeline<T> pipeline) {
        return Results.start(resources, pipeline, timeout);
    }

    /** Runs {@code pipeline} to its end, and lends each item to {@code reader}. */
    <T extends Retained> void drain(Pipeline<T> pipeline, Consumer<T> reader) {
        drain(run(pipeline), reader);
    }

    private <T extends Retained> void drain(Results<T> results, Consumer<T> reader) {
        Holdings.Item running = () -> {
            results.cancel(new GatunException(ErrorCode.CLOSED, Holdings.CLOSED));
            results.close();
        };
        try (results) {
            holdings.add(running);
            for (T item = results.next(); item != null; item = results.next()) {
                try {
                    reader.accept(item);
                } finally {
                    item.release();
                }
            }
        } finally {
            holdings.remove(running);
        }
    }

    void setZone(ZoneId newZone) {
        zone = newZone;
    }

    /** A DataFrame whose names and types have been checked. */
    DataFrame checked(Relation relation) {
        schema(relation);
        return new DataFrame(this, relation);
    }

    void checkView(String name, Relation query) {
        try (Lease catalog = lease()) {
            new Pruning(catalog, memory()).withEnoughColumns(names -> {
                resolver(names).checkView(name, query);
                return query;
            });
        }
    }

    Schema schema(Relation relation) {
        try (Lease catalog = lease()) {
            return plans.prepare(relation, catalog, zone).schema();
        }
    }

    List<String> explain(Relation relation) {
        return explain(relation, false);
    }

    /** Always plans anew. To analyze is to run the query, drop its rows, and show what each step did. */
    List<String> explain(Relation relation, boolean analyze) {
        try (Lease catalog = lease()) {
            LogicalPlan plan = Optimizer.optimize(resolve(relation, catalog));
            Step steps = Step.root();
            Pipeline<ArrowBlock> pipeline = Lowering.lower(bind(plan, catalog), new ArrowSink(plan.schema()), steps);
            if (!analyze) {
                return Explain.plan(steps);
            }
            long start = System.nanoTime();
            drain(pipeline, _ -> {});
            return Explain.analysis(steps, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    Query start(Relation relation) {
        return start(relation, false, plans);
    }

    Query startAsText(Relation relation) {
        return start(relation, true, plans);
    }

    /** For a query that will not come again, and so should take no other's place among the plans. */
    Query startOnceAsText(Relation relation) {
        return start(relation, true, new PlanCache(0, memory()));
    }

    void close() {
        try {
            holdings.close();
        } finally {
            storage.compactor().close();
            resources.workers().close();
            memory().close();
        }
    }

    private Query start(Relation relation, boolean asText, PlanCache cache) {
        Lease catalog = lease();
        try {
            Prepared query = cache.prepare(relation, catalog, zone);
            LogicalPlan plan = query.optimized(asText);
            Schema schema = plan.schema();
            Results<ArrowBlock> results = run(lower(plan, catalog, new ArrowSink(schema)));
            return holdings.add(new Query(schema, query.zone(), results, catalog, holdings));
        } catch (RuntimeException | Error failure) {
            catalog.close();
            throw failure;
        }
    }
}
