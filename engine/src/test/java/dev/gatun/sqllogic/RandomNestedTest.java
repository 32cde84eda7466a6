package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the functions of lists and of JSON with DuckDB's, over random values in a table and in a file. */
class RandomNestedTest {
    private static final int ROWS = 150;
    private static final List<List<String>> ELEMENTS = List.of(
            List.of("INTEGER", "1", "2", "3", "-7", "2147483647", "0", "41", "42"),
            List.of("VARCHAR", "''", "'a'", "'é'", "'a text past twelve bytes'", "'a text past twelve bytes too'"),
            List.of("DOUBLE", "0.5", "'nan'", "'-inf'", "1e300", "-2"),
            List.of("BOOLEAN", "true", "false"),
            List.of(
                    "DECIMAL(38,1)",
                    "1.5",
                    "-1.5",
                    "99999999999999999999999.5",
                    "99999999999999999999998.5",
                    "-9999999999999999999999"),
            List.of("STRUCT(p INTEGER, q VARCHAR[])", "{p: 1, q: ['a']}", "{p: 1, q: []}", "{p: NULL, q: NULL}"));

    /** Of the lists a and b, a value x of their elements' type, and the small integers i and j. */
    private static final String OF_ANY = """
            a[i:j], a[i:], a[i:j:2], a[i:j:-1], list_reverse(a), list_select(a, [coalesce(i, 1), 2]), list_resize(a, abs(i), x)
            a || b, list_concat(a, b, a), list_append(a, x), list_prepend(x, a), list_where(a, [id % 2 = 0, true, false, true])
            list_contains(a, x), list_position(a, x), a && b, a @> b, a <@ b[:1], list_unique(a)
            list_sort(list_distinct(a)), list_sort(list_intersect(a, b)), list_sort(a, 'DESC', 'NULLS FIRST'), list_select(a, list_grade_up(a))
            list_count(a), list_min(a), list_max(a), list_first(a), list_last(a), list_any_value(a), [y[2] FOR y IN [z FOR z IN [a, b]]]
            [y FOR y IN a IF y > x], [n + i FOR y, n IN a IF y IS NOT NULL], [[z FOR z IN b IF z = y] FOR y IN a], [b[n] FOR y, n IN a]
            list_reduce(a, lambda r, y, n: CASE WHEN n % 3 = i THEN y ELSE r END, x), [y IN b FOR y IN a]
            """;

    private static final String OF_INTEGERS = """
            list_sum(a), list_avg(a), list_median(a), list_bit_xor(a), list_histogram(a), array_to_string(a, '-')
            range(i), range(i, j), generate_series(i, j, 2), generate_series(i, j, i), list_position(range(-3, 40), i), a && range(2, 42)
            list_reduce(a, lambda r, y: r || ',' || y, 'start'), list_reduce(list_append(a, i), lambda r, y: r / 2 + y)
            list_dot_product([id, 2], [3, id]), list_distance([id, 2]::FLOAT[], [3, 0.1]::FLOAT[]), list_cosine_similarity([id, 2], [3, id])
            map_concat(map([id % 3, 5], [a, b]), map([1, 2], [b, a])), map_extract(map([1, 2], [a, b]), i), map_contains(map([1, id + 2], [a, b]), i)
            """;

    private static final String OF_JSON = """
            json_valid(j), json_valid(j[:i + 9]), json_valid(j[:i + 9] || j[i + 11:]), json(j)::VARCHAR, json_type(j), json_keys(j), json_array_length(j)
            (j -> 'a')::VARCHAR, j ->> 'a', j ->> i, j ->> '$.a.b', j ->> '$[#-1]', j ->> '/0/a', j ->> p, j -> 'a' ->> 0, json_value(j, p), json_exists(j, p)
            j ->> '$[*]', j ->> '$.*.a', j ->> ['a', '$[1]'], json_type(j, '$.*'), json_keys(j, p), json_array_length(j, p), json_exists(j, ['b', 'é'])
            json_array(i, p, j -> p)::VARCHAR, json_object('k', j ->> p, 'l', [i])::VARCHAR, to_json(j)::VARCHAR, json_object(id::VARCHAR, j::JSON)::VARCHAR
            from_json(j, '{"a": "VARCHAR", "b": ["VARCHAR"]}'), from_json(j, '["INTEGER"]'), from_json(j, '["BOOLEAN"]'), from_json(j, '[{"a": "DOUBLE"}]')
            """;

    private static final List<String> JSON_SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-0",
            "17",
            "2.50",
            "-1.5",
            "1e2",
            "0.000001",
            "0.00000012",
            "1E+21",
            "0.30000000000000004",
            "18446744073709551615",
            "18446744073709551616",
            "\"\"",
            "\"7\"",
            "\"a text past twelve bytes\"",
            "\"\\u00e9\\n\\/\\u001f\\\"\"",
            "\"\\ud83d\\ude00é\"");

    private final Random random = new Random(Long.getLong("gatun.seed", 1));

    @TempDir
    Path directory;

    @Test
    void listFunctionsAgreeWithDuckDb() throws SQLException {
        for (List<String> kind : ELEMENTS) {
            String type = kind.getFirst();
            Supplier<String> value = () -> "CAST(" + orNull(pick(kind.subList(1, kind.size()))) + " AS " + type + ")";
            Supplier<String> list =
                    () -> orNull(join(random.nextInt(9) == 0 ? 40 : 5, value, "[", "]")) + "::" + type + "[]";
            compare(
                    "a, b, x, i, j",
                    () -> String.join(", ", list.get(), list.get(), value.get(), small(), small()),
                    type.equals("INTEGER") ? OF_ANY + OF_INTEGERS : OF_ANY);
        }
    }

    @Test
    void jsonFunctionsAgreeWithDuckDb() throws SQLException {
        List<String> paths = List.of("'a'", "'é'", "'$.b'", "'$[0]'", "'$'", "'/1'", "'$.\"a\"[1]'");
        compare("j, p, i", () -> String.join(", ", orNull("'" + json(3) + "'"), orNull(pick(paths)), small()), OF_JSON);
    }

    private void compare(String columns, Supplier<String> row, String calls) throws SQLException {
        String rows = IntStream.range(0, ROWS)
                .mapToObj(id -> "(" + id + ", " + row.get() + ")")
                .collect(Collectors.joining(", "));
        String file = "'" + directory.resolve(random.nextLong() + ".parquet") + "'";
        try (Database gatun = new Database.OfGatun(Gatun.builder().batchRows(60).open());
                Database duckDb = Database.OfDuckDb.open()) {
            duckDb.execute("CREATE TABLE r AS FROM (VALUES " + rows + ") v(id, " + columns + ")");
            duckDb.execute("COPY r TO " + file);
            gatun.execute("CREATE TABLE r AS FROM " + file);
            List<String> wrong = new ArrayList<>();
            for (String line : calls.lines().toList()) {
                Agreement.compare(line, "r", gatun, duckDb, wrong);
                Agreement.compare(line, file, gatun, duckDb, wrong);
            }
            assertThat(wrong).isEmpty();
        }
    }

    private String json(int depth) {
        String space = pick(List.of("", "", " ", "\n\t"));
        Supplier<String> member = () -> pick(List.of("\"a\"", "\"b\"", "\"\\u00e9\"")) + space + ":" + json(depth - 1);
        return space
                + switch (depth == 0 ? 0 : random.nextInt(depth == 3 ? 7 : 3)) {
                    case 0 -> pick(JSON_SCALARS);
                    case 1, 3, 5 -> join(5, () -> json(depth - 1), "[", space + "]");
                    default -> join(4, member, "{", "}" + space);
                };
    }

    private String join(int bound, Supplier<String> part, String before, String after) {
        return Stream.generate(part).limit(random.nextInt(bound)).collect(Collectors.joining(",", before, after));
    }

    private String small() {
        return orNull(String.valueOf(random.nextInt(-5, 6)));
    }

    private String orNull(String value) {
        return random.nextInt(9) == 0 ? "NULL" : value;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
