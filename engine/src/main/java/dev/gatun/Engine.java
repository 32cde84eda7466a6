package dev.gatun;

import dev.gatun.table.MemoryTable;
import dev.gatun.memory.Retained;
import dev.gatun.pipeline.Sink;
import dev.gatun.arrow.ArrowBlock;
import dev.gatun.arrow.ArrowSink;
import dev.gatun.arrow.ArrowTable;
import dev.gatun.expression.Expression;
import dev.gatun.lower.Explain;
import dev.gatun.lower.Lowering;
import dev.gatun.memory.MemoryPool;
import dev.gatun.optimize.Optimizer;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.resolve.Resolver;
import dev.gatun.syntax.Relation;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.typing.TypeRules;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Gatun} and its DataFrames, and the path from a relation to a running query. */
final class Engine {
    private final Resources resources;
    private final @Nullable Duration timeout;
    private final Holdings holdings = new Holdings();
    private final Tables tables;
    private volatile ZoneId zone;

    Engine(Resources resources, ZoneId zone, @Nullable Duration timeout) {
        this.resources = resources;
        this.zone = zone;
        this.timeout = timeout;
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
        return resolveNow(relation).schema();
    }

    List<String> explain(Relation relation) {
        return Explain.of(Optimizer.optimize(resolveNow(relation)));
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

    private LogicalPlan resolveNow(Relation relation) {
        try (Tables.Lease catalog = tables().lease()) {
            return resolver(catalog).resolve(relation, List.of());
        }
    }

    private Query start(Relation relation, boolean asText) {
        Tables.Lease catalog = tables().lease();
        try {
            ZoneId queryZone = zone;
            Instant now = Instant.now();
            LogicalPlan resolved = new Resolver(catalog, queryZone, now).resolve(relation, List.of());
            LogicalPlan plan = asText ? castToText(resolved, new TypeRules(queryZone, now)) : resolved;
            Schema schema = plan.schema();
            Pipeline<ArrowBlock> pipeline = lower(Optimizer.optimize(plan), catalog, new ArrowSink(schema));
            Results<ArrowBlock> results = run(pipeline);
            return holdings.add(new Query(schema, queryZone, results, catalog, holdings));
        } catch (RuntimeException | Error failure) {
            catalog.close();
            throw failure;
        }
    }

    private static LogicalPlan castToText(LogicalPlan plan, TypeRules rules) {
        Schema schema = plan.schema();
        List<Expression> casts = IntStream.range(0, schema.size())
                .mapToObj(column -> rules.cast(
                        new Expression.Input(column, schema.field(column).type()), PrimitiveType.VARCHAR))
                .toList();
        return new LogicalPlan.Project(plan, casts, schema.names());
    }
}
