package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.KeySets;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Rows grouped by keys, waiting for their aggregates. */
public final class Groups {
    private final DataFrame input;
    private final List<SelectItem> keys;
    private final List<Term> groupBy;

    /** @param sets gives the items of GROUP BY, from the keys */
    Groups(DataFrame input, List<SelectItem> keys, UnaryOperator<List<Term>> sets) {
        this.input = input;
        this.keys = keys;
        this.groupBy = sets.apply(keys.stream().map(SelectItem::term).toList());
    }

    static Groups ofSets(DataFrame input, List<List<String>> sets) {
        if (sets.isEmpty()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "groupingSets needs at least one set");
        }
        Map<String, String> names = new LinkedHashMap<>();
        List<Term> rows = new ArrayList<>();
        for (List<String> set : sets) {
            set.forEach(name -> names.putIfAbsent(name.toLowerCase(Locale.ROOT), name));
            rows.add(Expr.termOf(Expressions.row((Object[]) Expr.columns(set.toArray(String[]::new)))));
        }
        List<SelectItem> keys = Expr.items(Expr.columns(names.values().toArray(String[]::new)));
        return new Groups(input, keys, _ -> List.of(KeySets.union(rows, null)));
    }

    /** One row for each group, in no set order: its keys, and then the aggregates. */
    public DataFrame aggregate(Expr... aggregates) {
        if (keys.isEmpty() && aggregates.length == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "aggregate needs a key or an aggregate");
        }
        List<SelectItem> items = new ArrayList<>(keys);
        items.addAll(Expr.items(aggregates));
        return input.then(
                new Relation.Select(input.relation, false, List.of(), items, null, groupBy, null, null, List.of()));
    }
}
