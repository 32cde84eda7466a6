package dev.gatun.resolve;

import dev.gatun.catalog.Catalog;
import dev.gatun.decorrelate.Subqueries;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.plan.Extents;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.TableSource;
import dev.gatun.scope.Names;
import dev.gatun.scope.Parameters;
import dev.gatun.scope.Resolved;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Limits;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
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

/** One walk over the relations of a statement, and the views that it names. */
final class RelationResolver {
    private final Catalog catalog;
    private final TypeRules rules;
    private final Subqueries subqueries = new Subqueries();
    private final Sharing sharing = new Sharing();
    private final Extents<LogicalPlan> extents = new Extents<>(LogicalPlan::inputs);
    private final Set<String> openViews = new HashSet<>();

    /** By path. A file that is named twice is one table, so that the optimizer can tell that its scans are equal. */
    private final Map<FileSpec, TableSource> files = new HashMap<>();

    private int depth;
    private int termDepth;
    private int visited;
    private boolean repeatable = true;

    RelationResolver(Catalog catalog, TypeRules rules) {
        this.catalog = catalog;
        this.rules = rules;
    }

    TypeRules rules() {
        return rules;
    }

    Subqueries subqueries() {
        return subqueries;
    }

    void markUnrepeatable() {
        repeatable = false;
    }

    boolean isRepeatable() {
        return repeatable && !rules.hasReadClock();
    }

    /** Terms are counted through subqueries and views, since all of them are on one stack. */
    void enter(Term term) {
        if (termDepth == Limits.EXPRESSION_DEPTH) {
            throw Limits.expressionTooDeep(term.position());
        }
        termDepth++;
    }

    void leave() {
        termDepth--;
    }

    Resolved query(Relation query, List<Value> values) {
        Parameters parameters = new Parameters(values);
        Resolved resolved = resolve(query, new Context(this, parameters));
        parameters.checkNoneLeft();
        return resolved;
    }

    Resolved view(String name, Relation query) {
        openViews.add(Names.key(name));
        Resolved resolved = query(query, List.of());
        openViews.remove(Names.key(name));
        return resolved;
    }

    /** Until now a plan that is read twice was simply the input of two nodes. */
    LogicalPlan finish(LogicalPlan plan) {
        checkDepth(plan);
        return sharing.apply(plan);
    }

    Resolved resolve(Relation relation, Context context) {
        if (++depth > Limits.QUERY_DEPTH) {
            throw Limits.queryTooDeep(null);
        }
        Deque<Relation.Step> steps = new ArrayDeque<>();
        Relation origin = relation;
        Resolved resolved = context.recall(origin);
        while (resolved == null && origin instanceof Relation.Step step) {
            steps.push(step);
            origin = step.input();
            resolved = context.recall(origin);
        }
        visited += steps.size() + 1;
        if (visited > Limits.PLAN_SIZE) {
            throw Limits.planTooLarge();
        }
        if (resolved == null) {
            resolved = remembered(origin, origin(origin, context), context);
        } else {
            sharing.name(resolved.plan(), "query");
        }
        while (!steps.isEmpty()) {
            List<Relation.SetOperation> unions = SetResolver.takeUnions(steps);
            Relation.Step step = unions.isEmpty() ? steps.pop() : unions.getLast();
            Resolved next = unions.isEmpty()
                    ? StepResolver.resolve(context, step, resolved)
                    : SetResolver.resolve(context, unions, resolved);
            resolved = remembered(step, next, context);
        }
        depth--;
        return resolved;
    }

    private Resolved remembered(Relation relation, Resolved resolved, Context context) {
        checkDepth(resolved.plan());
        context.remember(relation, resolved);
        return resolved;
    }

    /** Which nodes are shared is known only at the end, but decorrelation recurses through them all. */
    private void checkDepth(LogicalPlan plan) {
        int levels = extents.of(plan).depth();
        if (levels > Limits.CHAIN_DEPTH) {
            throw Limits.planTooDeep(Limits.CHAIN_DEPTH);
        }
        if (levels > Limits.PLAN_DEPTH && subqueries.isCorrelated(plan)) {
            throw Limits.planTooDeep(Limits.PLAN_DEPTH);
        }
    }

    private Resolved origin(Relation origin, Context context) {
        TableResolver tables = new TableResolver(spec -> files.computeIfAbsent(spec, catalog::file), context);
        return switch (origin) {
            case Relation.Table table -> table(table, context);
            case Relation.File file -> tables.file(file);
            case Relation.Source source -> Resolved.of(null, LogicalPlan.Scan.of(source.table()));
            case Relation.TableFunction call -> tables.function(call);
            case Relation.Unnest unnest -> UnnestResolver.alone(context, unnest);
            case Relation.Values values -> tables.values(values);
            case Relation.Bound bound -> query(bound.query(), bound.parameters());
            case Relation.With with -> resolve(with.body(), new WithResolver(sharing).inside(with, context));
            case Relation.Merge merge -> merge(merge, context);
            case Relation.TableNames _ -> {
                markUnrepeatable();
                yield Inspections.tableNames(catalog.names());
            }
            case Relation.Describe describe -> Inspections.describe(resolve(describe.subject(), context));
            case Relation.Summarize summarize ->
                Inspections.summarize(
                        context, resolve(summarize.subject(), context).readable(null));
            case Relation.Collect collect -> Collected.resolve(context, collect);
            case Relation.Step step -> resolve(step, context);
        };
    }

    private Resolved table(Relation.Table table, Context context) {
        String name = table.name();
        Resolved defined = WithResolver.find(table, context, catalog);
        if (defined != null) {
            return defined;
        }
        if (openViews.contains(Names.key(name))) {
            throw Errors.at(table.position(), ErrorCode.INVALID_ARGUMENT, "view \"" + name + "\" refers to itself");
        }
        Relation found = catalog.find(name).orElseThrow(() -> {
            List<String> valid = new ArrayList<>(catalog.names());
            valid.addAll(context.definitions().keySet());
            return Names.notFound("table", name, valid, table.position());
        });
        if (found instanceof Relation.Source source) {
            return Resolved.of(name, LogicalPlan.Scan.of(source.table()));
        }
        if (found instanceof Relation.File file) {
            return origin(new Relation.File(file.files(), name, table.position()), context);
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

    private Resolved merge(Relation.Merge merge, Context context) {
        if (merge.inputs().isEmpty() || merge.keys().isEmpty()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "a merge needs at least one input and one key");
        }
        // Each input starts afresh, so that one that comes twice streams twice and is never collected.
        Resolved first = query(merge.inputs().getFirst(), List.of()).visible();
        List<LogicalPlan> inputs = new ArrayList<>(List.of(first.plan()));
        for (Relation input : merge.inputs().subList(1, merge.inputs().size())) {
            Resolved other = query(input, List.of()).visible();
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
        RowResolver columns = new RowResolver(context, first.scope(), "a merge key");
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
