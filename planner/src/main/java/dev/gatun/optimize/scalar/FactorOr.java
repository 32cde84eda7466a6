package dev.gatun.optimize.scalar;

import dev.gatun.expression.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code (a AND b) OR (a AND c)} becomes {@code a AND (b OR c)}, where {@code a} can be a key or be pushed down. */
final class FactorOr {
    private FactorOr() {}

    static Expression apply(Expression node) {
        if (!(node instanceof Expression.Or(List<Expression> branches))) {
            return node;
        }
        Set<Expression> common = movable(terms(branches.getFirst()), inEveryBranch(branches));
        if (common.isEmpty()) {
            return node;
        }
        List<Expression> remainders = new ArrayList<>();
        for (Expression branch : branches) {
            remainders.add(SimplifyLogic.and(terms(branch).stream()
                    .filter(term -> !common.contains(term))
                    .toList()));
        }
        List<Expression> factors = new ArrayList<>(common);
        factors.add(OrToInList.apply(SimplifyLogic.or(remainders)));
        return SimplifyLogic.and(factors);
    }

    private static Set<Expression> inEveryBranch(List<Expression> branches) {
        Set<Expression> common = new HashSet<>(terms(branches.getFirst()));
        for (int branch = 1; branch < branches.size() && !common.isEmpty(); branch++) {
            common.retainAll(new HashSet<>(terms(branches.get(branch))));
        }
        return common;
    }

    /** A term that can fail may lead only if every row came to it anyway, behind the same guards. */
    private static Set<Expression> movable(List<Expression> firstBranch, Set<Expression> common) {
        Set<Expression> movable = new LinkedHashSet<>();
        boolean guarded = false;
        for (Expression term : firstBranch) {
            if (common.contains(term) && !term.isVolatile() && !(guarded && term.canFail())) {
                movable.add(term);
            } else {
                guarded = true;
            }
        }
        return movable;
    }

    private static List<Expression> terms(Expression branch) {
        return branch instanceof Expression.And ? branch.children() : List.of(branch);
    }
}
