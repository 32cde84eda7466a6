package dev.gatun.estimate;

import static java.util.Objects.requireNonNull;

import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates a computed value: on a sample if it reads one table, or else as keeping different values different. */
final class FunctionEstimate {
    private FunctionEstimate() {}

    static ColumnEstimate of(Expression function, Estimate input) {
        List<ColumnEstimate> read =
                Columns.of(function).stream().mapToObj(input::column).toList();
        if (read.isEmpty() || function.isVolatile()) {
            return ColumnEstimate.of(function.isVolatile() ? input.rows() : 1, new ColumnEstimate.Home(input.rows()));
        }
        ColumnEstimate first = read.getFirst();
        boolean hasOneHome = read.stream().allMatch(column -> column.home().equals(first.home()));
        double distinct = input.combinations(read);
        double domain = read.size() == 1 ? first.domain() : Math.max(distinct, hasOneHome ? first.home().rows : 0);
        ColumnEstimate sampled = hasOneHome ? sampled(function, input, first.home()) : null;
        if (sampled != null) {
            return sampled.withValues(Math.min(sampled.distinct(), distinct), Math.min(sampled.domain(), domain));
        }
        return ColumnEstimate.of(distinct, hasOneHome ? first.home() : new ColumnEstimate.Home(input.rows()))
                .withValues(distinct, read.size() == 1 ? domain : distinct);
    }

    private static @Nullable ColumnEstimate sampled(Expression function, Estimate input, ColumnEstimate.Home home) {
        if (home.sample == null
                || function.anyMatch(node -> node instanceof Expression.Input column && !isDefined(column, input))) {
            return null;
        }
        Expression definition = function.rewrite(node -> node instanceof Expression.Input column
                ? requireNonNull(input.column(column.column()).definition())
                : node);
        if (!Columns.isSmall(definition)) {
            return null;
        }
        return home.sample
                .describe(
                        definition,
                        (batch, scratch) -> new Evaluator(List.of(definition), scratch)
                                .project(batch, scratch)
                                .flat(0))
                .map(statistics -> ColumnEstimate.of(statistics, 0, home, definition))
                .orElse(null);
    }

    /** An estimate passes through casts and to the other side of a key, so its definition may be of another type. */
    private static boolean isDefined(Expression.Input column, Estimate input) {
        Expression definition = input.column(column.column()).definition();
        return definition != null && definition.type().equals(column.type());
    }
}
