package dev.gatun;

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
            new Resolver(catalog, zone, Instant.now()).checkView(name, query);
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
            return new Resolver(catalog, zone, Instant.now()).resolve(relation, List.of());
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
            Pipeline<ArrowBlock> pipeline = Lowering.lower(Optimizer.optimize(plan), new ArrowSink(schema));
            Results<ArrowBlock> results = Results.start(resources, pipeline, timeout);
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
