package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Comparison;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable expression over the columns of a {@link DataFrame}, built from {@link Expressions}. An operand is
 * another {@code Expr} or a value that {@link Expressions#lit} takes, so a string operand is text and never a column.
 * Operators mean what they do in SQL.
 */
public sealed class Expr permits Expr.Case {
    private final Term term;
    private final @Nullable String alias;

    Expr(Term term) {
        this(term, null);
    }

    private Expr(Term term, @Nullable String alias) {
        this.term = term;
        this.alias = alias;
    }

    public Expr eq(@Nullable Object other) {
        return compare(Comparison.EQUAL, other);
    }

    public Expr ne(@Nullable Object other) {
        return compare(Comparison.NOT_EQUAL, other);
    }

    public Expr gt(@Nullable Object other) {
        return compare(Comparison.GREATER, other);
    }

    public Expr ge(@Nullable Object other) {
        return compare(Comparison.GREATER_OR_EQUAL, other);
    }

    public Expr lt(@Nullable Object other) {
        return compare(Comparison.LESS, other);
    }

    public Expr le(@Nullable Object other) {
        return compare(Comparison.LESS_OR_EQUAL, other);
    }

    public Expr plus(@Nullable Object other) {
        return Expressions.call("+", this, other);
    }

    public Expr minus(@Nullable Object other) {
        return Expressions.call("-", this, other);
    }

    public Expr times(@Nullable Object other) {
        return Expressions.call("*", this, other);
    }

    /** SQL's {@code /}, which gives a DOUBLE even for integers. */
    public Expr div(@Nullable Object other) {
        return Expressions.call("/", this, other);
    }

    public Expr mod(@Nullable Object other) {
        return Expressions.call("%", this, other);
    }

    public Expr negate() {
        return Expressions.call("-", this);
    }

    public Expr and(@Nullable Object other) {
        return new Expr(new Term.And(List.of(term, termOf(other)), null));
    }

    public Expr or(@Nullable Object other) {
        return new Expr(new Term.Or(List.of(term, termOf(other)), null));
    }

    public Expr not() {
        return new Expr(new Term.Not(term, null));
    }

    public Expr isNull() {
        return new Expr(new Term.IsNull(term, null));
    }

    public Expr isNotNull() {
        return isNull().not();
    }

    /** Like {@link #ne}, but never null: null equals null and differs from all else. */
    public Expr isDistinctFrom(@Nullable Object other) {
        return new Expr(new Term.DistinctFrom(term, termOf(other), null));
    }

    /** Both ends are included. */
    public Expr between(@Nullable Object low, @Nullable Object high) {
        return new Expr(new Term.Between(term, termOf(low), termOf(high), null));
    }

    public Expr in(@Nullable Object... items) {
        return in(Arrays.asList(items));
    }

    /** False for every row if there are no items. */
    public Expr in(Collection<? extends @Nullable Object> items) {
        return items.isEmpty() ? Expressions.lit(false) : new Expr(new Term.In(term, termsOf(items), null));
    }

    /** Whether this is among the values of a {@linkplain Expressions#scalar subquery} of one column, or a row is among its rows. */
    public Expr in(DataFrame query) {
        return eq(Expressions.anyOf(query));
    }

    /** This aggregate over each different value once. */
    public Expr distinct() {
        Term.Call call = aggregate("distinct");
        return new Expr(
                new Term.Call(
                        call.name(),
                        call.arguments(),
                        true,
                        call.filter(),
                        call.order(),
                        call.withinGroup(),
                        call.position()),
                alias);
    }

    /** This aggregate over only the rows for which {@code condition} is true. */
    public Expr filter(Expr condition) {
        Term.Call call = aggregate("filter");
        Term filter =
                call.filter() == null ? condition.term : new Term.And(List.of(call.filter(), condition.term), null);
        return new Expr(
                new Term.Call(
                        call.name(),
                        call.arguments(),
                        call.distinct(),
                        filter,
                        call.order(),
                        call.withinGroup(),
                        call.position()),
                alias);
    }

    /** This aggregate over the rows in this order. */
    public Expr orderBy(SortOrder... orders) {
        Term.Call call = aggregate("orderBy");
        List<OrderItem> order = SortOrder.items(orders);
        return new Expr(
                new Term.Call(
                        call.name(),
                        call.arguments(),
                        call.distinct(),
                        call.filter(),
                        order,
                        call.withinGroup(),
                        call.position()),
                alias);
    }

    /** This window function, or this aggregate for each row over the rows of its frame. */
    public Expr over(Window window) {
        return new Expr(new Term.Over(aggregate("over"), false, window.spec, term.position()), alias);
    }

    /** Makes lag, lead, first_value, last_value or nth_value skip nulls. */
    public Expr ignoreNulls() {
        if (term instanceof Term.Over over) {
            return new Expr(new Term.Over(over.call(), true, over.window(), over.position()), alias);
        }
        throw new GatunException(
                ErrorCode.INVALID_ARGUMENT, "ignoreNulls applies only to a window function, after over");
    }

    /** In the pattern, {@code %} matches any text and {@code _} one character. */
    public Expr like(Object pattern) {
        return Expressions.call("like", this, pattern);
    }

    /** A struct's field. */
    public Expr field(String name) {
        return new Expr(Terms.field(term, name, null));
    }

    /** A list's element, counted from 1 or back from -1, or a map's value. Null if there is none. */
    public Expr get(Object positionOrKey) {
        return Expressions.call("[]", this, positionOrKey);
    }

    /** A value that cannot be converted fails the query. */
    public Expr cast(Type type) {
        return new Expr(new Term.Cast(term, type, false, null));
    }

    /** A value that cannot be converted becomes null. */
    public Expr tryCast(Type type) {
        return new Expr(new Term.Cast(term, type, true, null));
    }

    /** Names the column that this gives in a select, a grouping or an aggregation. */
    public Expr as(String name) {
        return new Expr(term, requireNonNull(name, "name"));
    }

    public SortOrder asc() {
        return new SortOrder(term, false, false);
    }

    public SortOrder desc() {
        return new SortOrder(term, true, false);
    }

    static Term termOf(@Nullable Object operand) {
        return operand instanceof Expr expr ? expr.term : new Term.Constant(JavaValues.toValue(operand), null);
    }

    static List<Term> termsOf(Collection<? extends @Nullable Object> operands) {
        return operands.stream().map(Expr::termOf).toList();
    }

    static Expr[] columns(String... names) {
        return Arrays.stream(names).map(Expressions::col).toArray(Expr[]::new);
    }

    static List<SelectItem> items(Expr... columns) {
        return Arrays.stream(columns)
                .map(column -> new SelectItem(column.term, column.alias))
                .toList();
    }

    private Term.Call aggregate(String method) {
        if (term instanceof Term.Call call) {
            return call;
        }
        String advice = term instanceof Term.Over ? ", before over" : "";
        throw new GatunException(ErrorCode.INVALID_ARGUMENT, method + " applies only to an aggregate" + advice);
    }

    private Expr compare(Comparison comparison, @Nullable Object other) {
        if (other instanceof Quantified values) {
            // A comparison holds for all values if its opposite holds for none.
            Expr any = new Expr(values.any.apply(values.all ? comparison.negated() : comparison, term));
            return values.all ? any.not() : any;
        }
        return new Expr(new Term.Compare(comparison, term, termOf(other), null));
    }

    /** Any or all of some values, as the operand of a comparison: {@code col("fare").gt(allOf(fares))}. */
    public static final class Quantified {
        private final boolean all;
        private final BiFunction<Comparison, Term, Term> any;

        Quantified(boolean all, DataFrame query) {
            this.all = all;
            this.any = (comparison, operand) ->
                    Terms.anyRow(comparison, operand, query.relation(), Expressions.SUBQUERY, null);
        }

        Quantified(boolean all, Expr list) {
            this.all = all;
            this.any = (comparison, operand) -> Terms.anyElement(comparison, operand, list.term, null);
        }
    }

    /** A CASE expression, which is null where no condition holds unless it ends in {@link #otherwise}. */
    public static final class Case extends Expr {
        private final Term.Case branches;

        Case(Term.Case branches) {
            super(branches);
            this.branches = branches;
        }

        public Case when(Expr condition, @Nullable Object result) {
            return new Case(new Term.Case(
                    plus(branches.conditions(), condition), plus(branches.results(), result), null, null));
        }

        public Expr otherwise(@Nullable Object result) {
            return new Expr(new Term.Case(branches.conditions(), branches.results(), termOf(result), null));
        }

        private static List<Term> plus(List<Term> terms, @Nullable Object last) {
            return Stream.concat(terms.stream(), Stream.of(termOf(last))).toList();
        }
    }
}
