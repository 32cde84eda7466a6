package dev.gatun.resolve;

import dev.gatun.catalog.Catalog;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.TableSource;
import dev.gatun.scope.Parameters;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.syntax.Term;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import dev.gatun.typing.UserFunctions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Resolves the relations of one statement against a catalog. */
public final class Resolver {
    private final RelationResolver relations;

    /** @param now what {@code now()} and {@code current_date} give throughout the statement */
    public Resolver(Catalog catalog, ZoneId zone, Instant now) {
        this(catalog, zone, now, UserFunctions.NONE);
    }

    public Resolver(Catalog catalog, ZoneId zone, Instant now, UserFunctions functions) {
        this.relations = new RelationResolver(catalog, new TypeRules(zone, now, functions));
    }

    /**
     * Columns of an {@link OpaqueType} may pass through the plan, but nothing computes on one and the result has none.
     *
     * @param parameters exactly as many values as {@code relation} has parameters
     */
    public LogicalPlan resolve(Relation relation, List<Value> parameters) {
        Resolved resolved = relations.query(relation, parameters).readable(null);
        Scope scope = resolved.scope();
        LogicalPlan plan = relations.finish(resolved.plan());
        return plan.schema().names().equals(scope.names())
                ? plan
                : new LogicalPlan.Project(plan, scope.inputs(), scope.names());
    }

    /**
     * The rows that {@code insert} adds, with exactly the names and types of {@code table}. Whoever stores them checks
     * NOT NULL.
     */
    public LogicalPlan resolveInsert(Statement.Insert insert, List<ColumnDefinition> table, List<Value> values) {
        Parameters parameters = new Parameters(values);
        Context context = new Context(relations, parameters);
        InsertResolver resolver = new InsertResolver(context, insert, table);
        LogicalPlan plan = insert.query() instanceof Relation.Values rows && !insert.byName()
                ? resolver.values(rows)
                : resolver.query(context.resolve(insert.query()).readable(insert.position()));
        parameters.checkNoneLeft();
        return relations.finish(plan);
    }

    /**
     * The rows that {@code change} touches: their new values if it is an UPDATE, and then their last column.
     *
     * @param rows has the columns of {@code table}, and one more
     */
    public LogicalPlan resolveChange(
            Statement.Change change, List<ColumnDefinition> table, TableSource rows, List<Value> values) {
        Parameters parameters = new Parameters(values);
        LogicalPlan plan = new ChangedRows(new Context(relations, parameters), change, table).of(rows);
        parameters.checkNoneLeft();
        return relations.finish(plan);
    }

    /** The places of some different columns of a table. */
    public static List<Integer> columnsNamed(List<Term.Name> names, String tableName, List<ColumnDefinition> table) {
        return InsertResolver.columnsNamed(names, tableName, table);
    }

    /** Checks that each default resolves, and has a type that can be cast to its column's. */
    public void checkDefaults(List<ColumnDefinition> table) {
        Context context = new Context(relations, new Parameters(List.of()));
        table.forEach(column -> InsertResolver.defaultOf(column, context));
    }

    /** Checks that {@code query} can be the view {@code name}: it resolves, and does not refer to itself. */
    public void checkView(String name, Relation query) {
        relations.finish(relations.view(name, query).plan());
    }

    /** Whether the plans given so far may run again later: false if they hold the time, or a value drawn by chance. */
    public boolean isRepeatable() {
        return relations.isRepeatable();
    }
}
