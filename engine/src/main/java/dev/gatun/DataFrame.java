package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.join.JoinKind;
import dev.gatun.syntax.KeySets;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.SetOperator;
import dev.gatun.syntax.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A query that has not run yet. It is immutable, safe to share between threads, and holds no memory unless cached. Each
 * call that gives rows runs it again, against the tables and files as they then are; so do names and types get checked.
 */
public final class DataFrame extends Output {
    DataFrame(Engine engine, Relation relation) {
        super(engine, relation);
    }

    /** Keeps the rows for which {@code condition} is true, in their order. */
    public DataFrame filter(Expr condition) {
        return then(new Relation.Filter(relation, Expr.termOf(requireNonNull(condition, "condition"))));
    }

    /** Takes the condition in SQL, such as {@code "fare > 10"}. Never build the text from untrusted input. */
    public DataFrame filter(String condition) {
        return filter(Expressions.expr(condition));
    }

    /** As {@link #filter}, for a condition with window functions. They see all the rows. */
    public DataFrame qualify(Expr condition) {
        return allColumns(false, List.of(), Expr.termOf(requireNonNull(condition, "condition")), List.of());
    }

    public DataFrame select(Expr... columns) {
        if (columns.length == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "select needs at least one column");
        }
        return then(new Relation.Select(relation, Expr.items(columns)));
    }

    public DataFrame select(String... names) {
        return select(Expr.columns(names));
    }

    /** Replaces the column called {@code name} in its place, or adds it at the end. */
    public DataFrame withColumn(String name, Expr value) {
        return then(new Relation.WithColumn(relation, requireNonNull(name, "name"), Expr.termOf(value)));
    }

    /** All columns but these. */
    public DataFrame drop(String... names) {
        return changed(Arrays.stream(names)
                .<Term.Star.Change>map(name -> new Term.Star.Exclude(name(name)))
                .toList());
    }

    public DataFrame rename(String name, String newName) {
        return changed(List.of(new Term.Star.Rename(name(name), requireNonNull(newName, "newName"))));
    }

    /**
     * Names the rows, so that {@code col(name, column)} reaches their columns in a join or from a subquery. Any
     * {@code columns} rename the first ones.
     */
    public DataFrame as(String name, String... columns) {
        return then(new Relation.Alias(relation, requireNonNull(name, "name"), List.of(columns), null));
    }

    /** An inner join. */
    public DataFrame join(DataFrame right, Expr condition) {
        return join(right, JoinType.INNER, condition);
    }

    /** An inner join on columns that both sides have. */
    public DataFrame join(DataFrame right, String... columns) {
        return join(right, JoinType.INNER, columns);
    }

    /**
     * These columns and then those of {@code right}, in no set order of rows. In any join, {@code right} may read these
     * columns, as a LATERAL subquery does.
     */
    public DataFrame join(DataFrame right, JoinType type, Expr condition) {
        return join(right, type, new Relation.Join.On(Expr.termOf(requireNonNull(condition, "condition"))));
    }

    /**
     * Matches each row with the nearest row of {@code right}, as SQL's ASOF JOIN does. {@code condition} is one
     * inequality between the sides, and any number of equalities.
     */
    public DataFrame asOfJoin(DataFrame right, JoinType type, Expr condition) {
        Relation.Join.Match on = new Relation.Join.On(Expr.termOf(requireNonNull(condition, "condition")));
        return join(right, type, new Relation.Join.AsOf(on, null));
    }

    /** Matches rows that are equal in {@code columns}, each of which the result has once, as with SQL's USING. */
    public DataFrame join(DataFrame right, JoinType type, String... columns) {
        if (columns.length == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "join needs a column; for all pairs use crossJoin");
        }
        return join(
                right,
                type,
                new Relation.Join.Using(
                        Arrays.stream(columns).map(DataFrame::name).toList()));
    }

    /** Every pair of rows. */
    public DataFrame crossJoin(DataFrame right) {
        return join(right, JoinType.INNER, Relation.Join.Using.ALL_PAIRS);
    }

    /** The rows of both. Here and in the other set operations, columns match by position and keep this one's names. */
    public DataFrame unionAll(DataFrame other) {
        return combine(SetOperator.UNION_ALL, other);
    }

    /** The rows of both, with columns matched by name. One that a side lacks is null there. */
    public DataFrame unionAllByName(DataFrame other) {
        return then(new Relation.SetOperation(relation, SetOperator.UNION_ALL, true, other.relationIn(engine), null));
    }

    /** Each row as many times as the side that has fewer of it. */
    public DataFrame intersectAll(DataFrame other) {
        return combine(SetOperator.INTERSECT_ALL, other);
    }

    /** Each row as many times as this has more of it than {@code other}. */
    public DataFrame exceptAll(DataFrame other) {
        return combine(SetOperator.EXCEPT_ALL, other);
    }

    /** Each different row that both have. */
    public DataFrame intersect(DataFrame other) {
        return combine(SetOperator.INTERSECT, other);
    }

    /** Each different row that {@code other} does not have. */
    public DataFrame except(DataFrame other) {
        return combine(SetOperator.EXCEPT, other);
    }

    /**
     * These rows, then those that {@code step} makes of them, then those that it makes of these, until it makes none.
     *
     * @param name what the last round's rows are called inside the step, where it hides a table of that name
     * @param step called once, now, to build the query of a round
     */
    public DataFrame recurse(String name, UnaryOperator<DataFrame> step) {
        return recurse(name, SetOperator.UNION_ALL, step);
    }

    /** As {@link #recurse}, but drops each row that has come before, so that a cycle ends. */
    public DataFrame recurseDistinct(String name, UnaryOperator<DataFrame> step) {
        return recurse(name, SetOperator.UNION, step);
    }

    public Groups groupBy(Expr... keys) {
        return new Groups(this, Expr.items(keys), UnaryOperator.identity());
    }

    public Groups groupBy(String... names) {
        return groupBy(Expr.columns(names));
    }

    /** Groups by all the keys, then by all but the last, and so on down to none. A key that is left out is null. */
    public Groups rollup(Expr... keys) {
        return new Groups(this, Expr.items(keys), terms -> List.of(KeySets.rollup(terms, null)));
    }

    public Groups rollup(String... names) {
        return rollup(Expr.columns(names));
    }

    /** Groups by every subset of the keys. */
    public Groups cube(Expr... keys) {
        return new Groups(this, Expr.items(keys), terms -> List.of(KeySets.cube(terms, null)));
    }

    public Groups cube(String... names) {
        return cube(Expr.columns(names));
    }

    /** Groups by each of these sets of columns. The keys are all the columns named, in the order that they first come. */
    public Groups groupingSets(List<List<String>> sets) {
        return Groups.ofSets(this, sets);
    }

    /** One row, that aggregates all rows. */
    public DataFrame aggregate(Expr... aggregates) {
        return groupBy(new Expr[0]).aggregate(aggregates);
    }

    /** Each different row once, in no set order. */
    public DataFrame distinct() {
        return allColumns(true, List.of(), null, List.of());
    }

    /** For each value of the keys, the first row in {@code order}, by which the result is sorted. Without one, any row. */
    public DataFrame distinctOn(List<Expr> keys, SortOrder... order) {
        if (keys.isEmpty()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "distinctOn needs at least one key");
        }
        return allColumns(false, Expr.termsOf(keys), null, order.length == 0 ? List.of() : SortOrder.items(order));
    }

    public DataFrame distinctOn(String column, SortOrder... order) {
        return distinctOn(List.of(Expressions.col(column)), order);
    }

    public DataFrame orderBy(SortOrder... orders) {
        return then(new Relation.Sort(relation, SortOrder.items(orders)));
    }

    /** Sorts by these columns, ascending. */
    public DataFrame orderBy(String... names) {
        return orderBy(SortOrder.ascending(names));
    }

    /** The first {@code rows} rows. The scan stops once it has them. */
    public DataFrame limit(long rows) {
        return then(new Relation.Limit(relation, Expr.termOf(rows), null));
    }

    /** All but the first {@code rows} rows. */
    public DataFrame offset(long rows) {
        return then(new Relation.Limit(relation, null, Expr.termOf(rows)));
    }

    /** A row for each column, with its name and type, as DESCRIBE gives. It reads no rows. */
    public DataFrame describe() {
        return then(new Relation.Describe(relation));
    }

    /** A row for each column, with statistics of its values, as SUMMARIZE gives. */
    public DataFrame summarize() {
        return then(new Relation.Summarize(relation));
    }

    /** Runs the query now, and gives its rows as a table in memory. They stay until {@link #uncache} or the engine's end. */
    public DataFrame cache() {
        return then(engine.cache(relation));
    }

    /**
     * Frees the rows of a DataFrame that {@link #cache} gave, once the queries that read them have ended. Later use of
     * it, or of one built on it, is an error. Does nothing to any other DataFrame.
     */
    public void uncache() {
        engine.uncache(relation);
    }

    /** The number of rows. Computes only the columns that decide it. */
    public long count() {
        return aggregate(Expressions.count()).toList(Long.class).getFirst();
    }

    Relation relationIn(Engine user) {
        if (!user.equals(engine)) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the DataFrame belongs to another engine");
        }
        return relation;
    }

    Relation relation() {
        return relation;
    }

    private DataFrame join(DataFrame right, JoinType type, Relation.Join.Match match) {
        return then(new Relation.Join(relation, JoinKind.valueOf(type.name()), right.relationIn(engine), match));
    }

    private DataFrame combine(SetOperator operator, DataFrame other) {
        return then(new Relation.SetOperation(relation, operator, false, other.relationIn(engine), null));
    }

    private DataFrame recurse(String name, SetOperator union, UnaryOperator<DataFrame> step) {
        Relation rounds = new Relation.Table(requireNonNull(name, "name"), null);
        Relation query = combine(union, step.apply(then(rounds))).as(name).relation;
        // The whole has a node of its own, since one node is resolved once.
        return then(new Relation.With(
                List.of(new Relation.With.Definition(name, query, null)), true, new Relation.Table(name, null)));
    }

    private DataFrame allColumns(boolean distinct, List<Term> on, @Nullable Term qualify, List<OrderItem> order) {
        return then(new Relation.Select(
                relation, distinct, on, SelectItem.everything(null), null, null, null, qualify, order));
    }

    private DataFrame changed(List<Term.Star.Change> changes) {
        return select(new Expr(new Term.Star(null, changes, null)));
    }

    DataFrame then(Relation next) {
        return new DataFrame(engine, next);
    }

    private static Term.Name name(String column) {
        return new Term.Name(null, requireNonNull(column, "column"), null);
    }
}
