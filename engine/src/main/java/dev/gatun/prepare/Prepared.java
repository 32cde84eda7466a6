package dev.gatun.prepare;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.Optimizer;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSource;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.typing.TypeRules;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A resolved query, which keeps its optimized plans while its tables stay about as large. Thread-safe. */
public final class Prepared {
    private static final int DRIFT_FACTOR = 2;
    /** Added to sizes before they are compared, since plans for tiny tables hardly differ. */
    private static final int FEW_ROWS = 100;

    private record Optimized(LogicalPlan plan, Map<TableSource, Long> sizes) {
        boolean hasDrifted() {
            return sizes.entrySet().stream().anyMatch(then -> {
                double ratio = ((double) rows(then.getKey()) + FEW_ROWS) / ((double) then.getValue() + FEW_ROWS);
                return Math.max(ratio, 1 / ratio) > DRIFT_FACTOR;
            });
        }
    }

    private final LogicalPlan resolved;
    private final Schema schema;
    private final ZoneId zone;
    private final Lookups lookups;
    private final Map<Boolean, Optimized> byTextForm = new ConcurrentHashMap<>();

    Prepared(LogicalPlan resolved, ZoneId zone, Lookups lookups) {
        this.resolved = resolved;
        this.schema = resolved.schema();
        this.zone = zone;
        this.lookups = lookups;
    }

    public Schema schema() {
        return schema;
    }

    public ZoneId zone() {
        return zone;
    }

    Lookups lookups() {
        return lookups;
    }

    /** @param asText whether every column is to be cast to VARCHAR */
    public LogicalPlan optimized(boolean asText) {
        Optimized known = byTextForm.get(asText);
        if (known == null || known.hasDrifted()) {
            Map<TableSource, Long> sizes = new HashMap<>();
            LogicalPlan typed = asText ? castToText() : resolved;
            LogicalPlan plan = Scans.replace(Optimizer.optimize(typed), table -> {
                sizes.computeIfAbsent(table, Prepared::rows);
                return table;
            });
            known = new Optimized(plan, sizes);
            byTextForm.put(asText, known);
        }
        return known.plan();
    }

    private LogicalPlan castToText() {
        TypeRules rules = new TypeRules(zone, Instant.now());
        List<Expression> casts = IntStream.range(0, schema.size())
                .mapToObj(column -> rules.cast(
                        new Expression.Input(column, schema.field(column).type()), PrimitiveType.VARCHAR))
                .toList();
        return new LogicalPlan.Project(resolved, casts, schema.names());
    }

    private static long rows(TableSource table) {
        return table.statistics().map(Statistics::rows).orElse(0L);
    }
}
