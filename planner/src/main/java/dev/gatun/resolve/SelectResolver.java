package dev.gatun.resolve;

import dev.gatun.decorrelate.Variables;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves the clauses of one SELECT, in the order in which they apply. */
final class SelectResolver {
    private final Context context;
    private final Relation.Select select;
    private final SelectList items;
    private final AggregateFinder aggregates;
    private final Unnests rowUnnests;
    private final Unnests groupUnnests = new Unnests(Unnests.UNPLACED);

    private SelectResolver(Context context, Relation.Select select, Scope input) {
        this.context = context;
        this.select = select;
        this.items = new SelectList(input, StructItems.expand(context, input, select.items()));
        this.rowUnnests = new Unnests(input.columns().size());
        this.aggregates = new AggregateFinder(context, items, _ -> false);
    }

    static Resolved resolve(Context context, Relation.Select select, Resolved input) {
        return new SelectResolver(context, select, input.scope()).over(input.plan());
    }

    private Resolved over(LogicalPlan input) {
        if (select.qualify() != null
                || !select.distinctOn().isEmpty()
                || select.items().stream()
                        .anyMatch(item -> item.term() instanceof Term.Star star
                                && !star.changes().isEmpty())) {
            throw Errors.unsupported(null, "QUALIFY, DISTINCT ON or a changed *");
        }
        LogicalPlan plan = input;
        if (select.where() != null) {
            plan = context.subqueries()
                    .filter(plan, new RowResolver(context, items, "WHERE").condition(select.where()));
        }
        Grouping grouping = grouping();
        TermResolver resolver = grouping == null
                ? new RowResolver(context, items, "SELECT").unnesting(rowUnnests)
                : new GroupResolver(context, items, grouping, false).unnesting(groupUnnests);
        List<Expression> columns = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int item = 0; item < items.size(); item++) {
            columns.add(items.inItem(item, resolver::resolve));
            names.add(items.name(item));
        }
        Projection projection = new Projection(columns, names);
        select.orderBy().forEach(key -> sort(projection, key, resolver));
        plan = rowUnnests.over(plan, context.subqueries());
        if (grouping != null) {
            plan = group(plan, grouping);
            int width = plan.schema().size();
            projection.replaceAll(column -> groupUnnests.place(column, width));
            plan = groupUnnests.over(plan, context.subqueries());
        }
        List<Type> types = columns.stream().map(Expression::type).toList();
        return new Resolved(
                projection.over(plan, select.distinct(), context.subqueries()), Scope.of(null, names, types));
    }

    /** Null if the SELECT does not aggregate. */
    private @Nullable Grouping grouping() {
        List<Term> groupBy = select.groupBy() == null
                ? null
                : select.groupBy().stream()
                        .flatMap(key -> Terms.values(key).stream())
                        .toList();
        List<Grouping.Key> keys = groupBy == null ? List.of() : keys(groupBy);
        boolean aggregated = !keys.isEmpty()
                || (groupBy != null && groupBy.isEmpty())
                || select.having() != null
                || IntStream.range(0, items.size()).anyMatch(aggregates::isInItem)
                || select.orderBy().stream()
                        .map(OrderItem::term)
                        .anyMatch(key -> !(key instanceof Term.Name) && aggregates.isIn(key));
        return aggregated ? new Grouping(context, keys) : null;
    }

    private List<Grouping.Key> keys(List<Term> groupBy) {
        TermResolver rows = new RowResolver(context, items, "GROUP BY").unnesting(rowUnnests);
        Function<Term, Grouping.Key> toKey = term -> {
            Expression value = rows.resolve(term);
            return new Grouping.Key(term, value, value.anyMatch(rowUnnests::isElement));
        };
        List<Grouping.Key> keys = new ArrayList<>();
        for (Term key : groupBy) {
            if (isAll(key)) {
                IntStream.range(0, items.size())
                        .filter(item -> !aggregates.isInItem(item))
                        .mapToObj(item -> items.inItem(item, toKey))
                        .filter(each -> !Variables.isConstantPerRun(each.value()))
                        .forEach(keys::add);
            } else {
                int item = key instanceof Term.Ordinal ordinal
                        ? items.item(ordinal, "GROUP BY")
                        : items.unhiddenAlias(key);
                keys.add(item < 0 ? toKey.apply(key) : items.inItem(item, toKey));
            }
        }
        return keys;
    }

    private LogicalPlan group(LogicalPlan input, Grouping grouping) {
        if (select.having() == null) {
            return grouping.over(input);
        }
        Expression having = new GroupResolver(context, items, grouping, true).condition(select.having());
        return context.subqueries().filter(grouping.over(input), having);
    }

    /** A result's name that is the whole key hides a column; inside an expression the column hides the alias. */
    private void sort(Projection projection, OrderItem key, TermResolver resolver) {
        switch (key.term()) {
            case Term all
            when isAll(all) -> IntStream.range(0, items.size()).forEach(item -> projection.sortBy(item, key));
            case Term.Ordinal ordinal -> projection.sortBy(items.item(ordinal, "ORDER BY"), key);
            case Term.Name name when items.resultColumn(name) >= 0 -> projection.sortBy(items.resultColumn(name), key);
            case Term term -> projection.sortBy(resolver.resolve(term), key);
        }
    }

    private static boolean isAll(Term key) {
        return key instanceof Term.Star star && star.qualifier() == null;
    }
}
