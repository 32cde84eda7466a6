package dev.gatun.resolve;

import dev.gatun.decorrelate.Attachment;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.scan.TableSource;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.List;

/** The query behind a DELETE or an UPDATE. */
record ChangedRows(Context context, Statement.Change change, List<ColumnDefinition> table) {
    /** As {@link Resolver#resolveChange}. */
    LogicalPlan of(TableSource rows) {
        Relation all = new Relation.Alias(new Relation.Source(rows), change.alias(), List.of(), change.position());
        Resolved named = withLastUnnamed(context.resolve(all));
        Resolved chosen = change.where() == null
                ? named
                : StepResolver.resolve(context, new Relation.Filter(all, change.where()), named);
        Attachment attached = context.subqueries().attachTo(chosen.plan());
        List<Expression> values = new ArrayList<>(chosen.scope().inputs());
        List<Integer> targets = InsertResolver.columnsNamed(
                change.assignments().stream()
                        .map(Statement.Change.Assignment::column)
                        .toList(),
                change.table(),
                table);
        for (int index = 0; index < targets.size(); index++) {
            Expression value = newValue(change.assignments().get(index).value(), table.get(targets.get(index)), chosen);
            values.set(targets.get(index), attached.value(value));
        }
        return Plans.project(attached.plan(), targets.isEmpty() ? List.of(values.getLast()) : values);
    }

    /** The row's number is no part of the row that the table's name stands for. */
    private static Resolved withLastUnnamed(Resolved rows) {
        List<Scope.Column> columns = new ArrayList<>(rows.scope().columns());
        Scope.Column number = columns.removeLast();
        columns.add(new Scope.Column(null, number.name(), number.type(), true));
        return new Resolved(rows.plan(), new Scope(columns));
    }

    private Expression newValue(Term given, ColumnDefinition column, Resolved rows) {
        if (given instanceof Term.Default) {
            return InsertResolver.defaultOf(column, context);
        }
        Expression value = new RowResolver(context, rows.scope(), "an assignment").resolve(given);
        return InsertResolver.assigned(value, column, given.position(), context);
    }
}
