package dev.gatun.resolve;

import dev.gatun.decorrelate.Variables;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scope.Names;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.syntax.Term;
import dev.gatun.type.Schema;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fits the rows of an INSERT to the columns of its table. */
final class InsertResolver {
    private final Context context;
    private final Statement.Insert insert;
    private final List<ColumnDefinition> table;
    private final Schema schema;

    InsertResolver(Context context, Statement.Insert insert, List<ColumnDefinition> table) {
        this.context = context;
        this.insert = insert;
        this.table = table;
        this.schema = ColumnDefinition.schemaOf(table);
    }

    static Expression defaultOf(ColumnDefinition column, Context context) {
        Term term = column.defaultValue();
        if (term == null) {
            return new Expression.Literal(new Value.Null(column.type()));
        }
        Expression value = new RowResolver(context, Scope.EMPTY, "a default").resolve(term);
        if (Variables.readsSubquery(value)) {
            throw Errors.at(term.position(), ErrorCode.INVALID_ARGUMENT, "a default cannot hold a subquery");
        }
        return assigned(value, column, term.position(), context);
    }

    /** Each cell is cast by itself, so the cells of a column need no common type. */
    LogicalPlan values(Relation.Values values) {
        List<Integer> targets = targets(insert.columns());
        List<Expression> defaults = defaults();
        RowResolver constants = new RowResolver(context, Scope.EMPTY, "VALUES");
        List<List<Expression>> rows = new ArrayList<>();
        for (List<Term> cells : values.rows()) {
            checkWidth(targets, cells.size(), cells.getFirst().position());
            List<Expression> row = new ArrayList<>(defaults);
            for (int index = 0; index < cells.size(); index++) {
                Term cell = cells.get(index);
                int target = targets.get(index);
                if (!(cell instanceof Term.Default)) {
                    row.set(target, assigned(constants.resolve(cell), table.get(target), cell.position(), context));
                }
            }
            rows.add(row);
        }
        return context.subqueries().rows(schema, rows);
    }

    LogicalPlan query(Resolved query) {
        Scope scope = query.scope();
        List<Integer> targets = insert.byName()
                ? columnsNamed(scope.names().stream()
                        .map(name -> new Term.Name(null, name, insert.position()))
                        .toList())
                : targets(insert.columns());
        checkWidth(targets, scope.columns().size(), insert.position());
        List<Expression> row = defaults();
        for (int index = 0; index < targets.size(); index++) {
            int target = targets.get(index);
            row.set(target, assigned(scope.input(index), table.get(target), insert.position(), context));
        }
        return new LogicalPlan.Project(query.plan(), row, schema.names());
    }

    private List<Expression> defaults() {
        return table.stream()
                .map(column -> defaultOf(column, context))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private List<Integer> targets(List<Term.Name> listed) {
        return listed.isEmpty() ? IntStream.range(0, table.size()).boxed().toList() : columnsNamed(listed);
    }

    private List<Integer> columnsNamed(List<Term.Name> names) {
        return columnsNamed(names, insert.table(), table);
    }

    static List<Integer> columnsNamed(List<Term.Name> names, String tableName, List<ColumnDefinition> table) {
        Schema schema = ColumnDefinition.schemaOf(table);
        Scope columns = Scope.of(tableName, schema.names(), schema.types());
        Set<Integer> targets = new LinkedHashSet<>();
        for (Term.Name name : names) {
            int column = columns.find(name);
            if (column < 0) {
                throw Names.notFound("column", name.name(), schema.names(), name.position());
            }
            if (!targets.add(column)) {
                throw Errors.at(
                        name.position(), ErrorCode.INVALID_ARGUMENT, "column \"" + name.name() + "\" is given twice");
            }
        }
        return List.copyOf(targets);
    }

    private void checkWidth(List<Integer> targets, int given, @Nullable Position position) {
        if (given != targets.size()) {
            throw Errors.at(
                    position,
                    ErrorCode.INVALID_ARGUMENT,
                    "INSERT into \"%s\" fills %s but gives %s"
                            .formatted(
                                    insert.table(),
                                    Names.count(targets.size(), "column"),
                                    Names.count(given, "value")));
        }
    }

    static Expression assigned(
            Expression value, ColumnDefinition column, @Nullable Position position, Context context) {
        return Errors.locating(position, () -> context.rules().cast(value, column.type()));
    }
}
