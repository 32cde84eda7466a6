package dev.gatun.resolve;

import dev.gatun.catalog.Catalog;
import dev.gatun.error.ErrorCode;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.WorkingTable;
import dev.gatun.scope.Names;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SetOperator;
import dev.gatun.type.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the definitions of a WITH, recursive or not. */
final class WithResolver {
    /** What the name of a recursive query stands for where the query may not read itself. */
    private static final Resolved UNFINISHED = new Resolved(new LogicalPlan.Rows(Schema.of(), List.of()), Scope.EMPTY);

    private final Sharing sharing;

    WithResolver(Sharing sharing) {
        this.sharing = sharing;
    }

    /** The context of the body. */
    Context inside(Relation.With with, Context context) {
        Map<String, Resolved> definitions = new HashMap<>(context.definitions());
        Context inside = context.defining(definitions);
        Set<String> own = new HashSet<>();
        for (Relation.With.Definition definition : with.definitions()) {
            String name = definition.name();
            if (!own.add(Names.key(name))) {
                throw Errors.at(definition.position(), ErrorCode.ALREADY_EXISTS, "WITH defines \"" + name + "\" twice");
            }
            Resolved defined;
            if (with.recursive() && definition.query() instanceof Relation.Alias alias) {
                definitions.putIfAbsent(Names.key(name), UNFINISHED);
                defined = recursive(alias, inside);
            } else {
                defined = inside.resolve(definition.query()).as(name);
            }
            sharing.name(defined.plan(), name);
            definitions.put(Names.key(name), defined);
        }
        return inside;
    }

    /** The WITH query that {@code table} names, or null if it names none or one of the catalog's. */
    @SuppressWarnings("ReferenceEquality")
    static @Nullable Resolved find(Relation.Table table, Context context, Catalog catalog) {
        Resolved defined = context.definitions().get(Names.key(table.name()));
        if (defined == UNFINISHED && catalog.find(table.name()).isEmpty()) {
            throw Errors.at(
                    table.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "the recursive query \"" + table.name()
                            + "\" may read itself only after its last UNION or UNION ALL",
                    "An ORDER BY or LIMIT of the whole must go in the query that reads it.");
        }
        return defined == UNFINISHED ? null : defined;
    }

    private Resolved recursive(Relation.Alias alias, Context outer) {
        Relation body = alias.input() instanceof Relation.With with ? with.body() : alias.input();
        if (!(body instanceof Relation.SetOperation union && union.operator().isUnion() && !union.byName())) {
            return outer.resolve(alias);
        }
        Context context = alias.input() instanceof Relation.With with ? inside(with, outer) : outer;
        Resolved anchor = context.resolve(union.input()).readable(union.position());
        Scope scope = StepResolver.renamed(anchor.scope(), alias);
        WorkingTable table = new WorkingTable(
                alias.name(), new LogicalPlan.Project(anchor.plan(), scope.inputs(), scope.names()).schema());

        Map<String, Resolved> definitions = new HashMap<>(context.definitions());
        definitions.put(Names.key(alias.name()), new Resolved(LogicalPlan.Scan.of(table), scope));
        Resolved step = SetResolver.branch(context.defining(definitions), union, anchor);
        if (!table.readers().test(step.plan())) {
            return SetResolver.combine(context.rules(), union, List.of(new Resolved(anchor.plan(), scope), step))
                    .as(alias.name());
        }
        LogicalPlan rows = Errors.locating(union.position(), () -> SetResolver.cast(context.rules(), step, scope));
        return new Resolved(
                new LogicalPlan.Recursive(table, anchor.plan(), rows, union.operator() == SetOperator.UNION), scope);
    }
}
