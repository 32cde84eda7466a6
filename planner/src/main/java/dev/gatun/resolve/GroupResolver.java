package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves terms that are computed for each group, into expressions over the columns of a {@link Grouping}. */
final class GroupResolver extends TermResolver {
    private final SelectList names;
    private final AggregateFinder aggregates;
    private final Grouping grouping;
    private final RowResolver rows;
    private final boolean inHaving;

    /** @param inHaving whether an alias hides a column that is not a key, as it does in HAVING */
    GroupResolver(Context context, SelectList names, AggregateFinder aggregates, Grouping grouping, boolean inHaving) {
        super(context);
        this.names = names;
        this.aggregates = aggregates;
        this.grouping = grouping;
        this.rows = new RowResolver(context, names, "another aggregate");
        this.inHaving = inHaving;
    }

    @Override
    @Nullable
    Expression whole(Term term) {
        if (term instanceof Term.Call call && rules.isAggregate(call.name())) {
            return aggregate(call);
        }
        if (term instanceof Term.Name name && names.unhiddenAlias(name) >= 0) {
            return alias(name);
        }
        Expression perRow = aggregates.isIn(term) ? null : perRow(term);
        Expression perGroup = perRow == null ? null : grouping.perGroup(perRow);
        if (perGroup != null || !(term instanceof Term.Name name)) {
            return perGroup;
        }
        if (aliasesHideColumns() && names.alias(name) >= 0) {
            return alias(name);
        }
        if (perRow == null) {
            // Raises the error that perRow held back.
            rows.resolve(name);
        }
        throw Errors.at(
                name.position(),
                ErrorCode.INVALID_ARGUMENT,
                "column \"" + name.name() + "\" must be in GROUP BY or inside an aggregate");
    }

    private boolean aliasesHideColumns() {
        return inHaving && names.inClause();
    }

    private Expression alias(Term.Name name) {
        return context.reuse(names.inItem(names.alias(name), this::resolve), name);
    }

    /** The term over the input's columns, to compare with the keys; null if it makes sense only over aliases. */
    private @Nullable Expression perRow(Term term) {
        try {
            return rows.resolve(term);
        } catch (GatunException failure) {
            // In `count(*) AS name ... HAVING name > 1`, the column `name` need not be a number.
            if (aliasesHideColumns() && failure.code() != ErrorCode.LIMIT_EXCEEDED) {
                return null;
            }
            throw failure;
        }
    }

    private Expression aggregate(Term.Call call) {
        List<Expression> arguments = new ArrayList<>();
        for (Term argument : call.arguments()) {
            arguments.add(rows.resolve(argument));
        }
        Expression filter = call.filter() == null ? null : rows.condition(call.filter());
        return Errors.locating(call.position(), () -> {
            if (filter != null) {
                // Aggregates skip nulls, and count(*) counts any value.
                if (arguments.isEmpty() && call.name().equals("count")) {
                    arguments.add(new Expression.Literal(Value.TRUE));
                }
                arguments.replaceAll(argument -> rules.caseWhen(List.of(filter), List.of(argument), null));
            }
            return grouping.aggregate(call.name(), arguments, call.distinct());
        });
    }
}
