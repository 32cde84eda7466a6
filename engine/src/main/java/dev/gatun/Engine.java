package dev.gatun;

import dev.gatun.arrow.ArrowBlock;
import dev.gatun.arrow.ArrowSink;
import dev.gatun.arrow.ArrowTable;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.explain.Explain;
import dev.gatun.explain.Step;
import dev.gatun.lower.Lowering;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.optimize.Optimizer;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.pipeline.Sink;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.resolve.Resolver;
import dev.gatun.syntax.Relation;
import dev.gatun.table.MemoryTable;
import dev.gatun.type.Schema;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Gatun} and its DataFrames, and the path from a relation to a running query. */
final class Engine {
    private final Resources resources;
    private final @Nullable Duration timeout;
    private final Holdings holdings = new Holdings();
    private final Tables tables;
    private final PlanCache plans;
    private volatile ZoneId zone;

    Engine(Resources resources, ZoneId zone, @Nullable Duration timeout, int cachedPlans) {
        this.resources = resources;
        this.zone = zone;
        this.timeout = timeout;
        this.plans = new PlanCache(cachedPlans);
        this.tables = holdings.add(new Tables(resources.memory()));
    }

    MemoryPool memory() {
        return resources.memory();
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

    Resolver resolver(Tables.Lease catalog) {
        return new Resolver(catalog, zone, Instant.now());
    }

    /** The pipelines of an optimized plan, over the tables as they are now. */
    static <T extends Retained> Pipeline<T> lower(LogicalPlan plan, Tables.Lease catalog, Sink<T> sink) {
        return Lowering.lower(Scans.replace(plan, catalog::bind), sink);
    }

    <T extends Retained> Results<T> run(Pipeline<T> pipeline) {
        return Results.start(resources, pipeline, timeout);
    }

    /** Runs {@code pipeline} to its end, and lends each item to {@code reader}. */
    <T extends Retained> void drain(Pipeline<T> pipeline, Consumer<T> reader) {
        Results<T> results = run(pipeline);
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
        try (Tables.Lease catalog = tables().lease()) {
            resolver(catalog).checkView(name, query);
        }
    }

    Schema schema(Relation relation) {
        try (Tables.Lease catalog = tables().lease()) {
            return plans.prepare(relation, catalog, zone).schema();
        }
    }

    List<String> explain(Relation relation) {
        return explain(relation, false);
    }

    /** Always plans anew. To analyze is to run the query, drop its rows, and show what each step did. */
    List<String> explain(Relation relation, boolean analyze) {
        try (Tables.Lease catalog = tables().lease()) {
            LogicalPlan plan = Optimizer.optimize(resolver(catalog).resolve(relation, List.of()));
            Step steps = Step.root();
            Pipeline<ArrowBlock> pipeline =
                    Lowering.lower(Scans.replace(plan, catalog::bind), new ArrowSink(plan.schema()), steps);
            if (!analyze) {
                return Explain.plan(steps);
            }
            long start = System.nanoTime();
            drain(pipeline, _ -> {});
            return Explain.analysis(steps, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    Query start(Relation relation) {
        return start(relation, false);
    }

    Query startAsText(Relation relation) {
        return start(relation, true);
    }

    void close() {
        try {
            holdings.close();
        } finally {
            resources.workers().close();
            memory().close();
        }
    }

    private Query start(Relation relation, boolean asText) {
        Tables.Lease catalog = tables().lease();
        try {
            Prepared query = plans.prepare(relation, catalog, zone);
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
