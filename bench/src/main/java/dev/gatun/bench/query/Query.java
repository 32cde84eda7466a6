package dev.gatun.bench.query;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A query whose answer is fixed: a LIMIT or an ORDER BY leaves no choice between rows that differ.
 *
 * @param ordered whether the order of the rows is part of the answer
 * @param frame how Gatun is asked; peers get {@code sql}
 */
public record Query(String name, String sql, boolean ordered, Function<Gatun, DataFrame> frame) {
    public static Query ordered(String name, String sql) {
        return new Query(name, sql, true, db -> db.sql(sql));
    }

    public static Query unordered(String name, String sql) {
        return new Query(name, sql, false, db -> db.sql(sql));
    }

    /** The same query, put to Gatun through the DataFrame API. */
    Query asDataFrame(Function<Gatun, DataFrame> steps) {
        return new Query(name + "-dataframe", sql, ordered, steps);
    }

    boolean reads(Table table) {
        return Pattern.compile("\\b" + table.name() + "\\b").matcher(sql).find();
    }
}
