package dev.gatun.reorder;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join other than a movable inner one, with one relation as its right side. It does something to each left row by
 * itself, so it commutes with inner joins and with its own kind, and can be made wherever its left side has the
 * relations that it {@code requires}. Its expressions are over the columns of the {@link Region}.
 */
record Attachment(JoinKind kind, List<JoinKey> keys, List<Expression> conditions, long requires) {
    /** The same join with its inputs changed round, if there is one. */
    @Nullable
    JoinKind flipped() {
        return keys.stream().anyMatch(key -> key.nulls() == JoinKey.Nulls.UNKNOWN) ? null : flip(kind);
    }

    static @Nullable JoinKind flip(JoinKind kind) {
        return switch (kind) {
            case INNER, FULL -> kind;
            case LEFT -> JoinKind.RIGHT;
            case RIGHT -> JoinKind.LEFT;
            case SEMI -> JoinKind.RIGHT_SEMI;
            case RIGHT_SEMI -> JoinKind.SEMI;
            case ANTI -> JoinKind.RIGHT_ANTI;
            case RIGHT_ANTI -> JoinKind.ANTI;
            case SINGLE, MARK -> null;
        };
    }

    static JoinKey flip(JoinKey key) {
        return new JoinKey(key.right(), key.left(), key.nulls());
    }
}
