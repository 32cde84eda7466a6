package dev.gatun;

import dev.gatun.arrow.ArrowBlock;
import dev.gatun.arrow.ArrowSink;
import dev.gatun.expression.Expression;
import dev.gatun.optimize.Optimizer;
import dev.gatun.optimize.Rule;
import dev.gatun.pipeline.Results;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.typing.TypeRules;
import java.lang.invoke.MethodHandles;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs queries with the optimizer's rules left out, which the API has no way to ask for. */
public final class Unoptimized {
    private Unoptimized() {}

    /** As {@link DataFrame#textCursor}, with no rules but {@code rules}. */
    public static RowCursor textCursor(Gatun db, DataFrame query, Set<Rule> rules) {
        Engine engine = engineOf(db);
        Lease catalog = engine.lease();
        try {
            LogicalPlan plan = Optimizer.optimize(asText(engine.resolve(query.relationIn(engine), catalog)), rules);
            Results<ArrowBlock> results = engine.run(Engine.lower(plan, catalog, new ArrowSink(plan.schema())));
            Holdings holdings = engine.holdings();
            return new RowCursor(holdings.add(new Query(plan.schema(), engine.zone(), results, catalog, holdings)));
        } catch (RuntimeException failure) {
            catalog.close();
            throw failure;
        }
    }

    private static LogicalPlan asText(LogicalPlan plan) {
        TypeRules rules = new TypeRules(ZoneId.of("UTC"), Instant.now());
        List<Expression> casts = new ArrayList<>();
        for (Type type : plan.schema().types()) {
            casts.add(rules.cast(new Expression.Input(casts.size(), type), PrimitiveType.VARCHAR));
        }
        return new LogicalPlan.Project(plan, casts, plan.schema().names());
    }

    private static Engine engineOf(Gatun db) {
        try {
            return (Engine) MethodHandles.privateLookupIn(Gatun.class, MethodHandles.lookup())
                    .findVarHandle(Gatun.class, "engine", Engine.class)
                    .get(db);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("Gatun has no engine", failure);
        }
    }
}
