package dev.gatun.bench.query;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A query, and how far it settles its answer.
 *
 * @param views the statements that must have run once before it
 * @param frame how Gatun is asked; peers get {@code sql}
 */
public record Query(String name, List<String> views, String sql, Order order, Function<Gatun, DataFrame> frame) {
    public enum Order {
        /** The rows are settled, and their order is not. */
        ANY,
        /** So is their order. */
        FIXED,
        /** ORDER BY may leave ties, and so a LIMIT may leave a choice of rows. */
        TIED
    }

    private static final Pattern LAST_LIMIT = Pattern.compile("(?i)(\\s+LIMIT\\s+\\d+)?\\s*\\z");
    private static final Pattern LAST_ORDER_BY = Pattern.compile("(?is).*\\bORDER\\s+BY\\b(.*)");

    public static Query ordered(String name, String sql) {
        return of(name, sql, Order.FIXED);
    }

    public static Query unordered(String name, String sql) {
        return of(name, sql, Order.ANY);
    }

    static Query tied(String name, String sql) {
        return of(name, sql, Order.TIED);
    }

    /** The same query, put to Gatun through the DataFrame API. */
    Query asDataFrame(Function<Gatun, DataFrame> steps) {
        return new Query(name + "-dataframe", views, sql, order, steps);
    }

    Query withViews(List<String> definitions) {
        return new Query(name, definitions, sql, order, frame);
    }

    /** The same query, sorted by all its columns after its own keys. */
    Query withoutTies(int columns) {
        Matcher keys = LAST_ORDER_BY.matcher(sql);
        boolean sorted = keys.matches() && count(keys.group(1), '(') == count(keys.group(1), ')');
        String positions = IntStream.rangeClosed(1, columns)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(", ", sorted ? ", " : " ORDER BY ", "$0"));
        return ordered(name, LAST_LIMIT.matcher(sql).replaceFirst(positions)).withViews(views);
    }

    boolean reads(Table table) {
        return Pattern.compile("\\b" + table.name() + "\\b")
                .matcher(views + sql)
                .find();
    }

    private static Query of(String name, String sql, Order order) {
        return new Query(name, List.of(), sql, order, db -> db.sql(sql));
    }

    private static long count(String text, char wanted) {
        return text.chars().filter(found -> found == wanted).count();
    }
}
