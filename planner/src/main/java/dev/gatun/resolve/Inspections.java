package dev.gatun.resolve;

import dev.gatun.catalog.DefinedTable;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves DESCRIBE, SUMMARIZE and SHOW TABLES, each as the query that it stands for. */
final class Inspections {
    private static final Term NULL = new Term.Constant(new Value.Null(PrimitiveType.VARCHAR), null);

    private record Origin(DefinedTable table, ColumnDefinition column) {
        Optional<String> key() {
            return table.keys().stream()
                    .filter(key -> key.columns().contains(column.name()))
                    .map(key -> key.primary() ? "PRI" : "UNI")
                    .min(Comparator.naturalOrder());
        }
    }

    private Inspections() {}

    static Resolved tableNames(Collection<String> names) {
        return texts(
                List.of("name"),
                names.stream().sorted().map(name -> List.of(Constants.of(name))).toList());
    }

    static Resolved describe(Resolved subject) {
        Resolved visible = subject.visible();
        List<List<Expression>> rows = new ArrayList<>();
        Expression none = Constants.nullOf(PrimitiveType.VARCHAR);
        for (Scope.Column column : visible.scope().columns()) {
            Origin origin = origin(visible.plan(), rows.size());
            Term defaultValue = origin == null ? null : origin.column().defaultValue();
            rows.add(List.of(
                    Constants.of(column.name()),
                    Constants.of(column.type().toString()),
                    Constants.of(origin != null && origin.column().notNull() ? "NO" : "YES"),
                    origin == null ? none : origin.key().map(Constants::of).orElse(none),
                    defaultValue == null ? none : Constants.of(TermText.of(defaultValue)),
                    none));
        }
        return texts(List.of("column_name", "column_type", "null", "key", "default", "extra"), rows);
    }

    /** The table's column which this one is, if it is only picked, filtered or sorted on its way. */
    private static @Nullable Origin origin(LogicalPlan plan, int column) {
        return switch (plan) {
            case LogicalPlan.Scan scan
            when scan.table() instanceof DefinedTable table ->
                new Origin(table, table.columns().get(column));
            case LogicalPlan.Project project
            when project.expressions().get(column) instanceof Expression.Input(int picked, Type _) && picked >= 0 ->
                origin(project.input(), picked);
            case LogicalPlan.Filter _, LogicalPlan.Sort _, LogicalPlan.Limit _ ->
                origin(plan.inputs().getFirst(), column);
            default -> null;
        };
    }

    private static Resolved texts(List<String> names, List<List<Expression>> rows) {
        Schema schema = new Schema(names.stream()
                .map(name -> new Field(name, PrimitiveType.VARCHAR))
                .toList());
        return Resolved.of(null, new LogicalPlan.Rows(schema, rows));
    }

    /** One aggregation gives a list for each statistic, with an element for each column, and the lists are unnested. */
    static Resolved summarize(Context context, Resolved subject) {
        Map<String, List<Term>> statistics = new LinkedHashMap<>();
        List<String> numbers = new ArrayList<>();
        for (Scope.Column column : subject.scope().columns()) {
            numbers.add("#" + numbers.size());
            summary(column, new Term.Name(null, numbers.getLast(), null))
                    .forEach((name, value) -> statistics
                            .computeIfAbsent(name, _ -> new ArrayList<>())
                            .add(value));
        }
        List<SelectItem> items = new ArrayList<>();
        statistics.forEach((name, values) ->
                items.add(new SelectItem(call("unnest", new Term.Call("list_value", values, null)), name)));
        return SelectResolver.resolve(
                context,
                new Relation.Select(Relation.Values.ONE_EMPTY_ROW, items),
                new Resolved(
                        subject.plan(), Scope.of(null, numbers, subject.scope().types())));
    }

    private static Map<String, Term> summary(Scope.Column column, Term values) {
        boolean number = ExactTypes.isNumber(column.type());
        boolean ordinal = number
                || column.type() == PrimitiveType.DATE
                || column.type() instanceof TimestampType
                || column.type() instanceof TimeType;
        Map<String, Term> summary = new LinkedHashMap<>();
        summary.put("column_name", new Term.Constant(Value.of(column.name()), null));
        summary.put("column_type", new Term.Constant(Value.of(column.type().toString()), null));
        summary.put("min", text(call("min", values)));
        summary.put("max", text(call("max", values)));
        summary.put("approx_unique", call("approx_count_distinct", values));
        summary.put("avg", ordinal ? text(call("avg", values)) : NULL);
        summary.put("std", number ? text(call("stddev", values)) : NULL);
        for (String percent : List.of("25", "50", "75")) {
            summary.put("q" + percent, ordinal ? text(call("approx_quantile", values, number("0." + percent))) : NULL);
        }
        Term rows = call("count");
        Term nulls = call("*", number("100"), call("-", rows, call("count", values)));
        summary.put("count", rows);
        summary.put(
                "null_percentage",
                new Term.Cast(call("/", nulls, call("nullif", rows, number("0"))), new DecimalType(9, 2), false, null));
        return summary;
    }

    private static Term call(String name, Term... arguments) {
        return new Term.Call(name, List.of(arguments), null);
    }

    private static Term number(String digits) {
        return new Term.Numeral(digits, null);
    }

    private static Term text(Term value) {
        return new Term.Cast(value, PrimitiveType.VARCHAR, false, null);
    }
}
