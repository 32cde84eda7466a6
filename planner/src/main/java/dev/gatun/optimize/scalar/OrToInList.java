package dev.gatun.optimize.scalar;

import static java.util.Objects.requireNonNull;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code x = 1 OR x = 2 OR x IN (3, 4)} becomes one IN list, in the place of the first. */
final class OrToInList {
    private OrToInList() {}

    static Expression apply(Expression node) {
        if (!(node instanceof Expression.Or(List<Expression> terms))) {
            return node;
        }
        Map<Expression, List<Value>> lists = new HashMap<>();
        List<Expression> firsts = new ArrayList<>();
        for (Expression term : terms) {
            Expression.InList list = asList(term);
            if (list == null || !lists.containsKey(list.operand())) {
                firsts.add(term);
            }
            if (list != null) {
                lists.computeIfAbsent(list.operand(), _ -> new ArrayList<>()).addAll(list.values());
            }
        }
        if (firsts.size() == terms.size()) {
            return node;
        }
        firsts.replaceAll(term -> {
            Expression.InList list = asList(term);
            List<Value> values = list == null ? List.of() : requireNonNull(lists.get(list.operand()));
            return list == null || values.size() == 1 ? term : new Expression.InList(list.operand(), values);
        });
        return SimplifyLogic.or(firsts);
    }

    private static Expression.@Nullable InList asList(Expression term) {
        Expression.InList list = term instanceof Expression.InList given ? given : null;
        if (term instanceof Expression.Compare compare
                && compare.comparison() == Comparison.EQUAL
                && compare.right() instanceof Expression.Literal(Value value)) {
            list = new Expression.InList(compare.left(), List.of(value));
        }
        return list == null || list.isVolatile() ? null : list;
    }
}
