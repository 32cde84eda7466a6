package dev.gatun.bench.query;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A query whose answer is fixed: a LIMIT or an ORDER BY leaves no choice between rows that differ.
 *
 * @param views the statements that must have run once before it
 * @param ordered whether the order of the rows is part of the answer
 * @param frame how Gatun is asked; peers get {@code sql}
 */
public record Query(String name, List<String> views, String sql, boolean ordered, Function<Gatun, DataFrame> frame) {
    public static Query ordered(String name, String sql) {
        return new Query(name, List.of(), sql, true, db -> db.sql(sql));
    }

    public static Query unordered(String name, String sql) {
        return new Query(name, List.of(), sql, false, db -> db.sql(sql));
    }

    /** The same query, put to Gatun through the DataFrame API. */
    Query asDataFrame(Function<Gatun, DataFrame> steps) {
        return new Query(name + "-dataframe", views, sql, ordered, steps);
    }

    Query withViews(List<String> definitions) {
        return new Query(name, definitions, sql, ordered, frame);
    }

    boolean reads(Table table) {
        return Pattern.compile("\\b" + table.name() + "\\b")
                .matcher(views + sql)
                .find();
    }
}
