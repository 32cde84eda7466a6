package dev.gatun.resolve;

import dev.gatun.decorrelate.Attachment;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scope.Names;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves one operation over an input that is already resolved. */
final class StepResolver {
    private final Context context;
    private final Resolved input;
    private final Scope scope;

    private StepResolver(Context context, Resolved input) {
        this.context = context;
        this.input = input;
        this.scope = input.scope();
    }

    static Resolved resolve(Context context, Relation.Step step, Resolved input) {
        StepResolver resolver = new StepResolver(context, input);
        return switch (step) {
            case Relation.Select select -> SelectResolver.resolve(context, select, input);
            case Relation.Alias alias -> alias(input.visible(), alias);
            case Relation.Join join -> JoinResolver.resolve(context, join, input);
            case Relation.SetOperation operation -> SetResolver.resolve(context, List.of(operation), input);
            case Relation.Filter filter -> resolver.filter(filter);
            case Relation.WithColumn column -> resolver.withColumn(column);
            case Relation.Sort sort -> resolver.sort(sort);
            case Relation.Limit limit -> resolver.limit(limit);
        };
    }

    private static Resolved alias(Resolved input, Relation.Alias alias) {
        return new Resolved(input.plan(), renamed(input.scope(), alias));
    }

    static Scope renamed(Scope scope, Relation.Alias alias) {
        List<String> names = new ArrayList<>(alias.columns());
        if (names.isEmpty() && TableResolver.aliasNamesColumn(alias.input())) {
            names.add(alias.name());
        }
        int width = scope.columns().size();
        if (names.size() > width) {
            throw Errors.at(
                    alias.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "\"%s\" is given %d column names but has only %d".formatted(alias.name(), names.size(), width));
        }
        names.addAll(scope.names().subList(names.size(), width));
        return Scope.of(alias.name(), Names.unique(names), scope.types());
    }

    private Resolved filter(Relation.Filter filter) {
        Expression condition = new RowResolver(context, scope, "a filter").condition(filter.condition());
        return input.with(context.subqueries().filter(input.plan(), condition));
    }

    private Resolved withColumn(Relation.WithColumn added) {
        Additions additions = new Additions(context, new Unnests(scope.columns().size()));
        Expression term = new RowResolver(context, scope, "an added column")
                .adding(additions)
                .resolve(added.term());
        Attachment attached = context.subqueries().attachTo(additions.over(input.plan(), null));
        Expression value = attached.value(additions.place(term, input.plan()));
        List<Expression> expressions = new ArrayList<>(scope.inputs());
        List<Scope.Column> columns = new ArrayList<>(scope.columns());
        int replaced = scope.find(new Term.Name(null, added.name(), null));
        if (replaced < 0) {
            expressions.add(value);
            columns.add(new Scope.Column(null, added.name(), value.type()));
        } else {
            expressions.set(replaced, value);
            columns.set(replaced, new Scope.Column(columns.get(replaced).table(), added.name(), value.type()));
        }
        Scope result = new Scope(columns);
        return new Resolved(new LogicalPlan.Project(attached.plan(), expressions, result.names()), result);
    }

    private Resolved sort(Relation.Sort sort) {
        RowResolver rows = new RowResolver(context, scope, "a sort key");
        Projection projection = new Projection(scope.inputs(), scope.names());
        sort.keys().forEach(key -> projection.sortBy(projection.column(rows.resolve(key.term())), key));
        return input.with(projection.over(input.plan(), false, context.subqueries()));
    }

    private Resolved limit(Relation.Limit limit) {
        long count = rowCount(limit.count(), "LIMIT", Long.MAX_VALUE);
        long offset = rowCount(limit.offset(), "OFFSET", 0);
        return input.with(new LogicalPlan.Limit(input.plan(), offset, count));
    }

    private long rowCount(@Nullable Term term, String clause, long unbounded) {
        if (term == null) {
            return unbounded;
        }
        Expression constant = new RowResolver(context, Scope.EMPTY, clause).resolve(term);
        long rows = context.evaluateBigint(constant, term).orElse(unbounded);
        if (rows < 0) {
            throw Errors.at(
                    term.position(), ErrorCode.INVALID_ARGUMENT, clause + " cannot be negative, but is " + rows);
        }
        return rows;
    }
}
