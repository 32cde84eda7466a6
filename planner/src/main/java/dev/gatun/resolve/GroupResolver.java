package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.scope.SelectList;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import dev.gatun.typing.AggregateUse;
import org.jspecify.annotations.Nullable;

/** Resolves terms that are computed for each group, into expressions over the columns of a {@link Grouping}. */
final class GroupResolver extends TermResolver {
    private final AggregateFinder aggregates;
    private final Grouping grouping;
    private final RowResolver rows;
    private final boolean inHaving;

    /** @param inHaving whether an alias hides a column that is not a key, as it does in HAVING */
    GroupResolver(Context context, SelectList names, Grouping grouping, boolean inHaving) {
        super(context, names, inHaving ? "HAVING" : "SELECT");
        this.aggregates = new AggregateFinder(
                context,
                names,
                term -> term instanceof Term.Subquery
                        || term instanceof Term.AnyElement
                        || term instanceof Term.Over
                        || Unnests.isCall(term)
                        || hidesColumn(term));
        this.grouping = grouping;
        this.rows = new RowResolver(context, names, "another aggregate");
        this.inHaving = inHaving;
    }

    @Override
    @Nullable
    Expression whole(Term term) {
        if (term instanceof Term.Call call && aggregates.isOwnAggregate(call)) {
            if (Grouping.isIndicator(call)) {
                return grouping.indicator(
                        call.arguments().stream().map(this::keyNumber).toList(), call);
            }
            AggregateUse use = rows.use(call);
            return Errors.locating(call.position(), () -> grouping.aggregate(use));
        }
        Expression key = grouping.keySpelled(term);
        if (key != null) {
            return key;
        }
        if (term instanceof Term.Name name && (names.unhiddenAlias(name) >= 0 || hidesColumn(name))) {
            return context.reuse(names.inItem(names.alias(name), this::resolve), name);
        }
        Expression perGroup = aggregates.isIn(term) ? null : grouping.perGroup(rows.resolve(term));
        if (perGroup == null && term instanceof Term.Name name) {
            throw Errors.at(
                    name.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "column \"" + name.name() + "\" must be in GROUP BY or inside an aggregate");
        }
        return perGroup;
    }

    private boolean hidesColumn(Term term) {
        if (!inHaving || !names.inClause() || !(term instanceof Term.Name name) || names.alias(name) < 0) {
            return false;
        }
        int column = names.column(name);
        return column >= 0 && grouping.perGroup(names.scope().input(column)) == null;
    }

    private int keyNumber(Term term) {
        int key = grouping.keySpelled(term) instanceof Expression.Input spelled
                ? spelled.column()
                : grouping.keyNumber(rows.resolve(term));
        if (key < 0) {
            throw Errors.at(
                    term.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "GROUPING takes keys of GROUP BY, not " + TermText.of(term));
        }
        return key;
    }
}
