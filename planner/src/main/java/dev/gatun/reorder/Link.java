package dev.gatun.reorder;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition on the rows of a {@link Region}, to be tested as soon as all of {@code relations} are joined: those that
 * it reads, and if it can fail, those that guard it.
 *
 * @param key the same condition as an equality, if it was one. It stays a key of a join that has {@code leftRelations}
 *     on one side and {@code rightRelations} on the other
 * @param isSpent whether an earlier copy has dropped the rows that it would
 */
record Link(
        Expression condition,
        long relations,
        @Nullable JoinKey key,
        long leftRelations,
        long rightRelations,
        boolean isSpent) {
    static Link of(Expression condition, long relations, boolean isSpent) {
        return new Link(condition, relations, null, 0, 0, isSpent);
    }

    static Link of(JoinKey key, long left, long right) {
        Expression equal = new Expression.Compare(Comparison.EQUAL, key.left(), key.right());
        if (key.nulls() == JoinKey.Nulls.EQUAL) {
            List<Expression> bothNull = List.of(new Expression.IsNull(key.left()), new Expression.IsNull(key.right()));
            equal = new Expression.Or(List.of(equal, new Expression.And(bothNull)));
        }
        return new Link(equal, left | right, key, left, right, false);
    }

    boolean isWithin(long set) {
        return (relations & ~set) == 0;
    }

    /** Whether it is tested at the join of two trees, and no earlier. */
    boolean isDueAt(JoinTree first, JoinTree second) {
        return isWithin(first.relations() | second.relations())
                && !isWithin(first.tested())
                && !isWithin(second.tested());
    }

    /** The key for a join of {@code left} and {@code right}, or null if it can only be a condition there. */
    @Nullable
    JoinKey keyBetween(long left, long right) {
        if (key == null) {
            return null;
        }
        if ((leftRelations & ~left) == 0 && (rightRelations & ~right) == 0) {
            return key;
        }
        return (leftRelations & ~right) == 0 && (rightRelations & ~left) == 0 ? Attachment.flip(key) : null;
    }
}
