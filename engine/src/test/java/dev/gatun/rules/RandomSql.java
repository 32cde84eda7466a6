package dev.gatun.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Queries over {@link Tables} in the shapes that rules look for. Every relation has integer columns k and x. */
final class RandomSql {
    private final Random random;
    private final List<String> withQueries = new ArrayList<>();
    private int aliases;

    RandomSql(Random random) {
        this.random = random;
    }

    String statement() {
        List<String> definitions = new ArrayList<>();
        for (int count = random.nextInt(4) - 1; count > 0; count--) {
            definitions.add("w" + count + " AS (" + query(1) + ")");
            withQueries.add("w" + count);
        }
        return (definitions.isEmpty() ? "" : "WITH " + String.join(", ", definitions) + " ") + query(2);
    }

    private String query(int depth) {
        List<String> scope = new ArrayList<>();
        StringBuilder from = new StringBuilder(" FROM " + relation(depth, scope));
        for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
            String kind = pick("CROSS", "INNER", "LEFT", "LEFT", "RIGHT", "FULL");
            List<String> left = List.copyOf(scope);
            from.append(" " + kind + " JOIN " + relation(depth, scope));
            if (!kind.equals("CROSS")) {
                from.append(" ON " + link(left, List.of(scope.getLast()), scope));
            }
        }
        if (random.nextInt(4) > 0) {
            from.append(" WHERE " + condition(scope, 2, depth) + pick("", " AND " + condition(scope, 1, 0)));
        }
        String key = value(scope);
        String rows = "SELECT " + key + " AS k, " + value(scope) + " AS x" + from;
        return switch (random.nextInt(depth == 0 ? 7 : 9)) {
            case 0, 1 -> {
                String call =
                        pick("count(*)", "count(%s)", "sum(%s)", "min(%s)").formatted(value(scope));
                yield "SELECT " + column(scope) + " AS k, CAST(" + call + " AS INTEGER) AS x" + from + " GROUP BY 1";
            }
            case 2 -> rows.replaceFirst("SELECT", "SELECT DISTINCT");
            case 3 -> rows + " ORDER BY 1, 2" + pick("", " LIMIT 1", " LIMIT 4 OFFSET 1");
            case 7 -> rows + " UNION ALL (" + query(depth - 1) + ")";
            default -> rows;
        };
    }

    private String relation(int depth, List<String> scope) {
        String alias = "t" + aliases++;
        scope.add(alias);
        if (!withQueries.isEmpty() && random.nextInt(3) == 0) {
            return withQueries.get(random.nextInt(withQueries.size())) + " AS " + alias;
        }
        return depth > 0 && random.nextInt(3) == 0
                ? "(" + query(depth - 1) + ") AS " + alias
                : pick("a", "b", "c") + " AS " + alias + "(k, x)";
    }

    private String link(List<String> left, List<String> right, List<String> scope) {
        String link = value(left) + pick(" = ", " = ", " = ", " IS NOT DISTINCT FROM ", " < ") + value(right);
        return pick(link, link, link + " AND " + condition(scope, 1, 0), condition(scope, 1, 0) + " AND " + link);
    }

    private String condition(List<String> scope, int size, int depth) {
        if (size > 0 && random.nextBoolean()) {
            String shape = pick(
                    "(%s AND %s)",
                    "(%s AND %s)", "(%s OR %s)", "NOT (%s AND %s)", "((%1$s AND %2$s) OR (%3$s AND %1$s))");
            return shape.formatted(
                    condition(scope, size - 1, depth), condition(scope, size - 1, depth), condition(scope, 0, 0));
        }
        return switch (random.nextInt(depth > 0 ? 14 : 10)) {
            case 0, 1 -> value(scope) + pick(" = ", " < ", " >= ", " <> ") + random.nextInt(5);
            case 2, 3 -> value(scope) + pick(" = ", " = ", " <= ", " <> ") + value(scope);
            case 4 -> column(scope) + pick(" IS NULL", " IS NOT NULL");
            case 5 -> column(scope) + pick(" IN (1, 2, 3)", " NOT IN (0, 2)", " IN (1, NULL)", " BETWEEN 1 AND 3");
            case 6 -> "(%1$s = 1 OR %2$s = 2 OR %1$s = 3)".formatted(column(scope), column(scope));
            case 7 -> "(%1$s <> 0 AND 12 // %1$s > 3)".formatted(column(scope));
            case 8 -> pick("12 // %s > 3", "12 // (%s - %s) < 7", "%s <> 0").formatted(column(scope), column(scope));
            case 9 -> pick("1 = 1", "1 = 0", "NULL", "%s < 4", "%s > 0").formatted(column(scope));
            default -> subquery(scope, depth - 1);
        };
    }

    private String subquery(List<String> outer, int depth) {
        List<String> inner = new ArrayList<>();
        String from = " FROM " + relation(depth, inner);
        String correlated = " WHERE " + link(outer, inner, inner);
        String where = pick("", " WHERE " + condition(inner, 1, 0), correlated);
        return switch (random.nextInt(3)) {
            case 0 -> pick("", "NOT ") + "EXISTS (SELECT 1" + from + correlated + ")";
            case 1 ->
                value(outer) + pick(" IN", " NOT IN") + pick(" (SELECT ", " (SELECT DISTINCT ") + value(inner) + from
                        + where + ")";
            default ->
                value(outer) + pick(" = ", " < ") + pick("(SELECT max(", "(SELECT count(") + value(inner) + ")" + from
                        + where + ")";
        };
    }

    private String value(List<String> scope) {
        String shape = random.nextInt(3) > 0
                ? "%s"
                : pick("(%s + 1)", "coalesce(%s, 0)", "coalesce(%s, %s)", "CASE WHEN %s > 1 THEN %s END", "(%s %% 2)");
        return shape.formatted(column(scope), column(scope));
    }

    private String column(List<String> scope) {
        return scope.get(random.nextInt(scope.size())) + pick(".k", ".k", ".x");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
