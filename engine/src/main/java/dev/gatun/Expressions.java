package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.sql.SqlParser;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.WindowSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where every {@link Expr} starts. Meant for {@code import static dev.gatun.Expressions.*}. */
public final class Expressions {
    /** Stands for a subquery in the name of a column. */
    static final String SUBQUERY = "(subquery)";

    private Expressions() {}

    /** The column with this name, ignoring case. The name is never parsed. */
    public static Expr col(String name) {
        return new Expr(new Term.Name(null, requireNonNull(name, "name"), null));
    }

    /** A column of the table, or the DataFrame given a name by {@link DataFrame#as}, that is called {@code table}. */
    public static Expr col(String table, String name) {
        return new Expr(new Term.Name(requireNonNull(table, "table"), requireNonNull(name, "name"), null));
    }

    /** Every column, as an item of a select. */
    public static Expr allColumns() {
        return new Expr(new Term.Star(null, null));
    }

    /** Every column of the table called {@code table}, or every field of a struct. */
    public static Expr allColumns(String table) {
        return new Expr(new Term.Star(requireNonNull(table, "table"), null));
    }

    /**
     * The only value of {@code query}, or null if it has no rows. As any subquery, it runs in the engine of the query
     * that uses it, and a column that it lacks is looked up in that query.
     */
    public static Expr scalar(DataFrame query) {
        return new Expr(new Term.Scalar(query.relation(), SUBQUERY, null));
    }

    /** Whether the {@linkplain #scalar subquery} has a row. */
    public static Expr exists(DataFrame query) {
        return new Expr(new Term.Exists(query.relation(), SUBQUERY, null));
    }

    /** The values of a {@linkplain #scalar subquery} of one column as a list, in its order. */
    public static Expr listOf(DataFrame query) {
        return new Expr(new Term.Scalar(new Relation.Collect(query.relation(), null), SUBQUERY, null));
    }

    /** Makes a comparison true if it holds for some row of a {@linkplain #scalar subquery}. */
    public static Expr.Quantified anyOf(DataFrame query) {
        return new Expr.Quantified(false, query);
    }

    public static Expr.Quantified anyOf(Expr list) {
        return new Expr.Quantified(false, list);
    }

    /** Makes a comparison true if it holds for every row of a {@linkplain #scalar subquery}. */
    public static Expr.Quantified allOf(DataFrame query) {
        return new Expr.Quantified(true, query);
    }

    public static Expr.Quantified allOf(Expr list) {
        return new Expr.Quantified(true, list);
    }

    /**
     * A constant: null, a boxed primitive, {@code BigDecimal}, {@code BigInteger}, {@code String}, {@code byte[]},
     * {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime}, {@code Instant}, {@code OffsetDateTime}, {@code
     * ZonedDateTime}, {@code Duration}, {@code Period} or {@link Interval}; or a collection, array or map of such.
     */
    public static Expr lit(@Nullable Object value) {
        return new Expr(Expr.termOf(value));
    }

    /** An expression in SQL, such as {@code "fare * (1 + tax)"}. Never build the text from untrusted input. */
    public static Expr expr(String sql) {
        return new Expr(SqlParser.parseExpression(sql));
    }

    /** A scalar, aggregate or window function of SQL, by name. */
    public static Expr call(String function, @Nullable Object... arguments) {
        return new Expr(new Term.Call(function.toLowerCase(Locale.ROOT), Expr.termsOf(Arrays.asList(arguments)), null));
    }

    public static Expr list(@Nullable Object... elements) {
        return call("list_value", elements);
    }

    /** A struct of names and values in turn, as in {@code struct("x", col("a"), "y", 2)}. */
    public static Expr struct(@Nullable Object... namesAndValues) {
        return call("struct_pack", namesAndValues);
    }

    /** Several values that compare as one, from the first on. */
    public static Expr row(@Nullable Object... values) {
        return call("row", values);
    }

    /** A row for each element of a list. As a whole item of a select, also a column for each field of a struct. */
    public static Expr unnest(Expr listOrStruct) {
        return call("unnest", listOrStruct);
    }

    public static Expr not(Expr condition) {
        return condition.not();
    }

    public static Expr.Case when(Expr condition, @Nullable Object result) {
        return new Expr.Case(new Term.Case(List.of(Expr.termOf(condition)), List.of(Expr.termOf(result)), null, null));
    }

    /** The first operand that is not null. */
    public static Expr coalesce(Expr first, @Nullable Object... others) {
        List<Term> terms = new ArrayList<>(Expr.termsOf(Arrays.asList(others)));
        terms.addFirst(Expr.termOf(first));
        return new Expr(new Term.Coalesce(terms, null));
    }

    /** The number of rows. */
    public static Expr count() {
        return call("count");
    }

    /** The number of values that are not null. */
    public static Expr count(Expr values) {
        return call("count", values);
    }

    public static Expr count(String column) {
        return count(col(column));
    }

    public static Expr countDistinct(String column) {
        return count(column).distinct();
    }

    public static Expr sum(Expr values) {
        return call("sum", values);
    }

    public static Expr sum(String column) {
        return sum(col(column));
    }

    public static Expr min(Expr values) {
        return call("min", values);
    }

    public static Expr min(String column) {
        return min(col(column));
    }

    public static Expr max(Expr values) {
        return call("max", values);
    }

    public static Expr max(String column) {
        return max(col(column));
    }

    public static Expr avg(Expr values) {
        return call("avg", values);
    }

    public static Expr avg(String column) {
        return avg(col(column));
    }

    /** After a rollup, cube or grouping sets: a bit for each key, the last lowest, set if the group leaves it out. */
    public static Expr grouping(Expr... keys) {
        return call("grouping", (Object[]) keys);
    }

    public static Expr grouping(String... names) {
        return grouping(Expr.columns(names));
    }

    /** The window of all rows, in no order. Its methods narrow it. */
    public static Window window() {
        return new Window(WindowSpec.ALL_ROWS);
    }

    public static Expr rowNumber() {
        return call("row_number");
    }

    /** From 1, with gaps after ties. */
    public static Expr rank() {
        return call("rank");
    }

    /** From 1, without gaps. */
    public static Expr denseRank() {
        return call("dense_rank");
    }

    /** The value so many rows earlier in the window's order, or null. */
    public static Expr lag(Expr values, long rows) {
        return call("lag", values, rows);
    }

    /** The value so many rows later in the window's order, or null. */
    public static Expr lead(Expr values, long rows) {
        return call("lead", values, rows);
    }

    public static SortOrder asc(Expr key) {
        return key.asc();
    }

    public static SortOrder asc(String column) {
        return col(column).asc();
    }

    public static SortOrder desc(Expr key) {
        return key.desc();
    }

    public static SortOrder desc(String column) {
        return col(column).desc();
    }
}
