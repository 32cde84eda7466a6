package dev.gatun.prepare;

import dev.gatun.catalog.Catalog;
import dev.gatun.host.HostTable;
import dev.gatun.memory.MemoryPool;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.resolve.Resolver;
import dev.gatun.sql.SqlParser;
import dev.gatun.sql.SqlText;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.type.Value;
import dev.gatun.typing.UserFunctions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Spares a repeated query its parsing, resolving and optimizing. A plan names tables and holds none of their rows,
 * bounds or order: those bind when it is lowered. Thread-safe.
 */
public final class PlanCache {
    /** Compares queries by identity: one that reuses its parts may take far longer to compare than to refuse. */
    private record Key(Relation query, List<Value> parameters, ZoneId zone) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && query == that.query
                    && parameters.equals(that.parameters)
                    && zone.equals(that.zone);
        }

        @Override
        public int hashCode() {
            return Objects.hash(System.identityHashCode(query), parameters, zone);
        }
    }

    private final Recent<SqlText, Statement> statements;
    private final Recent<Key, Prepared> queries;
    private final MemoryPool pool;
    private volatile UserFunctions functions = UserFunctions.forNewEngine();

    public PlanCache(int capacity, MemoryPool pool) {
        this.pool = pool;
        this.statements = new Recent<>(capacity);
        this.queries = new Recent<>(capacity);
    }

    /** The same object for the same text, if it is of a kind that repeats: a query, or one with parameters. */
    public Statement parse(SqlText text, boolean hasParameters) {
        Statement statement = statements.get(text);
        if (statement == null) {
            statement = SqlParser.parse(text);
            if (statement instanceof Statement.Query || hasParameters) {
                statements.put(text, statement);
            }
        }
        return statement;
    }

    /** The Java functions that queries are planned with now. */
    public UserFunctions functions() {
        return functions;
    }

    /** Returns the functions as they were. No plan outlives them, so that their classes can be unloaded. */
    public synchronized UserFunctions changeFunctions(UnaryOperator<UserFunctions> change) {
        UserFunctions old = functions;
        functions = change.apply(old);
        queries.clear();
        return old;
    }

    /** The query as {@code catalog} now has it. */
    public Prepared prepare(Relation query, Catalog catalog, ZoneId zone) {
        Key key = query instanceof Relation.Bound bound
                ? new Key(bound.query(), bound.parameters(), zone)
                : new Key(query, List.of(), zone);
        Prepared prepared = queries.get(key);
        if (prepared != null && prepared.lookups().standIn(catalog)) {
            return prepared;
        }
        Lookups lookups = new Lookups();
        UserFunctions known = functions;
        Instant now = Instant.now();
        AtomicBoolean repeatable = new AtomicBoolean(true);
        LogicalPlan plan = new Pruning(lookups.recording(catalog), pool).resolve(names -> {
            Resolver resolver = new Resolver(names, zone, now, known);
            LogicalPlan resolved = resolver.resolve(query, List.of());
            repeatable.set(resolver.isRepeatable());
            return resolved;
        });
        prepared = new Prepared(plan, zone, lookups);
        if (repeatable.get() && lookups.areRepeatable() && !readsJavaObjects(plan)) {
            keep(key, prepared, known);
        }
        return prepared;
    }

    private synchronized void keep(Key key, Prepared prepared, UserFunctions plannedWith) {
        if (plannedWith.equals(functions)) {
            queries.put(key, prepared);
        }
    }

    private static boolean readsJavaObjects(LogicalPlan plan) {
        AtomicBoolean found = new AtomicBoolean();
        Scans.replace(plan, table -> {
            found.compareAndSet(false, table instanceof HostTable);
            return table;
        });
        return found.get();
    }
}
