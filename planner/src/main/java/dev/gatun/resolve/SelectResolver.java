package dev.gatun.resolve;

import dev.gatun.decorrelate.Variables;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.scope.SelectList;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.KeySets;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the clauses of one SELECT, in the order in which they apply. */
final class SelectResolver {
    private final Context context;
    private final Relation.Select select;
    private final SelectList items;
    private final AggregateFinder aggregates;
    private final Unnests rowUnnests;

    private SelectResolver(Context context, Relation.Select select, Scope input) {
        this.context = context;
        this.select = select;
        this.items = new SelectList(input, StructItems.expand(context, input, select.items()));
        if (items.size() == 0 && !select.items().isEmpty()) {
            throw Errors.at(
                    select.items().getFirst().term().position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "EXCLUDE leaves no column");
        }
        this.rowUnnests = new Unnests(input.columns().size());
        this.aggregates = new AggregateFinder(context, items, _ -> false);
    }

    static Resolved resolve(Context context, Relation.Select select, Resolved input) {
        return new SelectResolver(context, select, input.scope()).over(input.plan());
    }

    private Resolved over(LogicalPlan input) {
        LogicalPlan plan = input;
        if (select.where() != null) {
            plan = context.subqueries()
                    .filter(plan, new RowResolver(context, items, "WHERE").condition(select.where()));
        }
        Grouping grouping = grouping();
        Additions additions = new Additions(context, grouping == null ? rowUnnests : new Unnests(Unnests.UNPLACED));
        TermResolver resolver = (grouping == null
                        ? new RowResolver(context, items, "SELECT")
                        : new GroupResolver(context, items, grouping, false))
                .adding(additions);
        List<Expression> columns = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int item = 0; item < items.size(); item++) {
            columns.add(items.inItem(item, resolver::resolve));
            names.add(items.name(item));
        }
        Projection projection = new Projection(columns, names);
        for (OrderItem key : select.orderBy()) {
            resultColumns(key.term(), "ORDER BY", projection, resolver)
                    .forEach(column -> projection.sortBy(column, key));
        }
        for (Term key : select.distinctOn().stream()
                .flatMap(row -> Terms.values(row).stream())
                .toList()) {
            resultColumns(key, "DISTINCT ON", projection, resolver).forEach(projection::keepFirstFor);
        }
        Expression qualify = qualify(resolver, additions);
        LogicalPlan rows = grouping == null
                ? plan
                : group(rowUnnests.over(plan, UnaryOperator.identity(), context.subqueries()), grouping);
        projection.replaceAll(column -> additions.place(column, rows));
        List<Type> types = columns.stream().map(Expression::type).toList();
        return new Resolved(
                projection.over(additions.over(rows, qualify), select.distinct(), context.subqueries()),
                Scope.of(null, names, types));
    }

    private @Nullable Expression qualify(TermResolver resolver, Additions additions) {
        Term qualify = select.qualify();
        if (qualify == null) {
            return null;
        }
        Expression condition = resolver.condition(qualify);
        additions.refuseUnnest(condition, qualify, "QUALIFY");
        if (!additions.hasWindows()) {
            throw Errors.at(
                    qualify.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "QUALIFY needs a window function",
                    "Use WHERE or HAVING.");
        }
        return condition;
    }

    /** Null if the SELECT does not aggregate. */
    private @Nullable Grouping grouping() {
        List<Term> groupBy = select.groupBy();
        List<List<Grouping.Key>> sets = groupBy == null ? List.of(List.of()) : sets(groupBy);
        boolean aggregated = !sets.getFirst().isEmpty()
                || (groupBy != null && (groupBy.isEmpty() || !groupBy.stream().allMatch(Terms::isBareStar)))
                || select.having() != null
                || (select.qualify() != null && aggregates.isIn(select.qualify()))
                || IntStream.range(0, items.size()).anyMatch(aggregates::isInItem)
                || Stream.concat(select.orderBy().stream().map(OrderItem::term), select.distinctOn().stream())
                        .anyMatch(key -> !(key instanceof Term.Name) && aggregates.isIn(key));
        return aggregated ? new Grouping(context, sets) : null;
    }

    private List<List<Grouping.Key>> sets(List<Term> groupBy) {
        TermResolver rows = new RowResolver(context, items, "GROUP BY").unnesting(new Additions(context, rowUnnests));
        Function<Term, Grouping.Key> toKey = term -> {
            Expression value = rows.resolve(term);
            return new Grouping.Key(term, value, value.anyMatch(rowUnnests::isElement));
        };
        IdentityHashMap<Term, List<Grouping.Key>> known = new IdentityHashMap<>();
        return KeySets.product(groupBy).stream()
                .map(set -> set.stream()
                        .flatMap(key -> known.computeIfAbsent(key, _ -> keys(key, toKey)).stream())
                        .toList())
                .toList();
    }

    private List<Grouping.Key> keys(Term key, Function<Term, Grouping.Key> toKey) {
        if (Terms.isBareStar(key)) {
            return IntStream.range(0, items.size())
                    .filter(item -> !aggregates.isInItem(item))
                    .mapToObj(item -> items.inItem(item, toKey))
                    .filter(each -> !Variables.isConstantPerRun(each.value()))
                    .toList();
        }
        int item = key instanceof Term.Ordinal ordinal ? items.item(ordinal, "GROUP BY") : items.unhiddenAlias(key);
        return List.of(item < 0 ? toKey.apply(key) : items.inItem(item, toKey));
    }

    private LogicalPlan group(LogicalPlan input, Grouping grouping) {
        if (select.having() == null) {
            return grouping.over(input);
        }
        Expression having = new GroupResolver(context, items, grouping, true).condition(select.having());
        return context.subqueries().filter(grouping.over(input), having);
    }

    /** A result's name that is the whole key hides a column; inside an expression the column hides the alias. */
    private IntStream resultColumns(Term key, String clause, Projection projection, TermResolver resolver) {
        return switch (key) {
            case Term all when Terms.isBareStar(all) -> IntStream.range(0, items.size());
            case Term.Ordinal ordinal -> IntStream.of(items.item(ordinal, clause));
            case Term.Name name when items.resultColumn(name) >= 0 -> IntStream.of(items.resultColumn(name));
            default -> IntStream.of(projection.column(resolver.resolve(key)));
        };
    }
}
