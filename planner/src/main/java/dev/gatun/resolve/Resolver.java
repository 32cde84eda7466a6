package dev.gatun.resolve;

import dev.gatun.catalog.Catalog;
import java.util.List;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Relation;
import dev.gatun.type.Value;

import java.time.Instant;
import java.time.ZoneId;

/** Resolves the relations of one statement against a catalog. */
public final class Resolver {
    /** @param now what {@code now()} and {@code current_date} give throughout the statement */
    public Resolver(Catalog catalog, ZoneId zone, Instant now) {}

    /** @param parameters exactly as many values as {@code relation} has parameters */
    public LogicalPlan resolve(Relation relation, List<Value> parameters) {
        throw new UnsupportedOperationException();
    }

    /** Checks that {@code query} can be the view {@code name}: it resolves, and does not refer to itself. */
    public void checkView(String name, Relation query) {
        throw new UnsupportedOperationException();
    }
}
