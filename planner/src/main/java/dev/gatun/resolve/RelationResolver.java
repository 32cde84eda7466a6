package dev.gatun.resolve;

import dev.gatun.catalog.Catalog;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Limits;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One walk over a relation and the views that it names. */
final class RelationResolver {
    /**
     * What a relation sees of the text around it. A view or a bound query starts afresh.
     *
     * @param definitions the WITH queries in reach, by {@link Names#key}
     */
    private record Surroundings(Context context, Map<String, Resolved> definitions) {}

    private final Catalog catalog;
    private final TypeRules rules;
    private final Extents<LogicalPlan> extents = new Extents<>(LogicalPlan::inputs);
    private final Set<String> openViews = new HashSet<>();
    private int depth;
    private int visited;

    RelationResolver(Catalog catalog, TypeRules rules) {
        this.catalog = catalog;
        this.rules = rules;
    }

    Resolved query(Relation query, List<Value> values) {
        Parameters parameters = new Parameters(values);
        Resolved resolved = query(query, new Context(rules, parameters));
        parameters.checkNoneLeft();
        return resolved;
    }

    Resolved query(Relation query, Context context) {
        return resolve(query, new Surroundings(context, Map.of()));
    }

    Resolved view(String name, Relation query) {
        openViews.add(Names.key(name));
        Resolved resolved = query(query, List.of());
        openViews.remove(Names.key(name));
        return resolved;
    }

    private Resolved resolve(Relation relation, Surroundings around) {
        if (++depth > Limits.QUERY_DEPTH) {
            throw Limits.queryTooDeep(null);
        }
        Deque<Relation.Step> steps = new ArrayDeque<>();
        Relation origin = relation;
        while (origin instanceof Relation.Step step) {
            steps.push(step);
            origin = step.input();
        }
        visited += steps.size() + 1;
        if (visited > Limits.PLAN_SIZE) {
            throw Limits.planTooLarge();
        }
        Resolved resolved = checked(origin(origin, around));
        for (Relation.Step step : steps) {
            resolved = checked(StepResolver.resolve(around.context(), step, resolved));
        }
        depth--;
        return resolved;
    }

    private Resolved checked(Resolved resolved) {
        Extents.Extent extent = extents.of(resolved.plan());
        if (extent.depth() > Limits.PLAN_DEPTH) {
            throw Limits.planTooDeep();
        }
        return resolved;
    }

    private Resolved origin(Relation origin, Surroundings around) {
        TableResolver tables = new TableResolver(catalog, around.context());
        return switch (origin) {
            case Relation.Table table -> table(table, around);
            case Relation.File file -> tables.file(file.path(), file.position());
            case Relation.Source source -> Resolved.of(null, LogicalPlan.Scan.of(source.table()));
            case Relation.TableFunction call -> tables.function(call);
            case Relation.Values values -> tables.values(values);
            case Relation.Bound bound -> query(bound.query(), bound.parameters());
            case Relation.With with -> with(with, around);
            case Relation.Merge merge -> merge(merge, around);
            case Relation.Step step -> resolve(step, around);
        };
    }

    private Resolved table(Relation.Table table, Surroundings around) {
        String name = table.name();
        Resolved defined = around.definitions().get(Names.key(name));
        if (defined != null) {
            return defined;
        }
        if (openViews.contains(Names.key(name))) {
            throw Errors.at(table.position(), ErrorCode.INVALID_ARGUMENT, "view \"" + name + "\" refers to itself");
        }
        Relation found = catalog.find(name).orElseThrow(() -> {
            List<String> valid = new ArrayList<>(catalog.names());
            valid.addAll(around.definitions().keySet());
            return Names.notFound("table", name, valid, table.position());
        });
        if (found instanceof Relation.Source source) {
            return Resolved.of(name, LogicalPlan.Scan.of(source.table()));
        }
        if (found instanceof Relation.File file) {
            return origin(new Relation.File(file.path(), table.position()), around)
                    .as(name);
        }
        try {
            return view(name, found).as(name);
        } catch (GatunException failure) {
            if (failure.code() == ErrorCode.LIMIT_EXCEEDED) {
                throw failure;
            }
            // The failure's own position is in the text that created the view.
            throw new GatunException(
                    failure.code(),
                    "in view \"" + name + "\"" + Position.at(table.position()) + ": " + failure.getMessage(),
                    failure);
        }
    }

    private Resolved with(Relation.With with, Surroundings around) {
        Map<String, Resolved> definitions = new HashMap<>(around.definitions());
        Surroundings inside = new Surroundings(around.context(), definitions);
        Set<String> own = new HashSet<>();
        for (Relation.With.Definition definition : with.definitions()) {
            String name = definition.name();
            if (!own.add(Names.key(name))) {
                throw Errors.at(definition.position(), ErrorCode.ALREADY_EXISTS, "WITH defines \"" + name + "\" twice");
            }
            definitions.put(Names.key(name), resolve(definition.query(), inside).as(name));
        }
        return resolve(with.body(), inside);
    }

    private Resolved merge(Relation.Merge merge, Surroundings around) {
        if (merge.inputs().isEmpty() || merge.keys().isEmpty()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "a merge needs at least one input and one key");
        }
        Resolved first = resolve(merge.inputs().getFirst(), around);
        List<LogicalPlan> inputs = new ArrayList<>(List.of(first.plan()));
        for (Relation input : merge.inputs().subList(1, merge.inputs().size())) {
            Resolved other = resolve(input, around);
            if (!other.scope().types().equals(first.scope().types())) {
                throw new GatunException(
                        ErrorCode.TYPE_MISMATCH,
                        "input %d of the merge has the types %s, but the first has %s"
                                .formatted(
                                        inputs.size() + 1,
                                        other.scope().types(),
                                        first.scope().types()));
            }
            inputs.add(other.plan());
        }
        RowResolver columns = new RowResolver(around.context(), first.scope(), "a merge key");
        List<SortKey> keys = new ArrayList<>();
        for (OrderItem key : merge.keys()) {
            if (!(columns.resolve(key.term()) instanceof Expression.Input column)) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "the merge key " + TermText.of(key.term()) + " is not a column");
            }
            keys.add(new SortKey(column.column(), key.descending(), key.nullsFirst()));
        }
        return first.with(new LogicalPlan.Merge(inputs, keys));
    }
}
