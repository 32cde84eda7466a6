package dev.gatun.optimize.scalar;

import dev.gatun.expression.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Orders conditions by cost. One that can fail stays behind all that were before it, and ties keep their order. */
public final class CheapFirst {
    private record Ranked(Expression condition, int cost) {}

    private CheapFirst() {}

    public static List<Expression> apply(List<Expression> conditions) {
        if (conditions.size() < 2) {
            return conditions;
        }
        List<Ranked> ranked = new ArrayList<>();
        int dearest = 0;
        for (Expression condition : conditions) {
            int cost = Cost.of(condition);
            dearest = Math.max(dearest, cost);
            boolean guarded = condition.canFail() || condition instanceof Expression.Tentative;
            ranked.add(new Ranked(condition, guarded ? dearest : cost));
        }
        ranked.sort(Comparator.comparingInt(Ranked::cost));
        return ranked.stream().map(Ranked::condition).toList();
    }
}
