package dev.gatun;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the samples, an apostrophe stands for a quote. */
class JsonTest extends EngineFixture {
    private static final int MANY = 20_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 | null | BIGINT | 1;null
            1 | 2.5 | DOUBLE | 1.0;2.5
            0.1 | 0.10000000000000001 | DOUBLE | 0.1;0.1
            NaN | -Infinity | DOUBLE | nan;-inf
            9007199254740993 | 0.5 | DECIMAL(38,1) | 9007199254740993.0;0.5
            99999999999999.99 | 1 | DECIMAL(38,2) | 99999999999999.99;1.00
            1 | 18446744073709551616 | DECIMAL(38,0) | 1;18446744073709551616
            1 | 1e999 | VARCHAR | 1;1e999
            1 | 1e99999999999 | VARCHAR | 1;1e99999999999
            true | false | BOOLEAN | true;false
            null | null | VARCHAR | null;null
            '00501' | '\\u00e9\\ud83d\\ude00' | VARCHAR | 00501;é😀
            '2024-02-29' | '2024-03-01' | DATE | 2024-02-29;2024-03-01
            '2024-02-29' | '2023-02-29' | VARCHAR | 2024-02-29;2023-02-29
            '2024-02-29' | '2024-03-01T10:00:00.5' | TIMESTAMP | 2024-02-29 00:00:00;2024-03-01 10:00:00.5
            '1:30' | '2:45' | VARCHAR | 1:30;2:45
            'x' | { 'b' : [1.50, true] } | VARCHAR | x;{"b":[1.50,true]}
            [] | [1, null] | BIGINT[] | [];[1, NULL]
            {'b':1} | {'c':[0.5]} | STRUCT(b BIGINT, c DOUBLE[]) | {'b': 1, 'c': NULL};{'b': NULL, 'c': [0.5]}
            """)
    void infersATypeThatLosesNothing(String first, String second, String type, String values) {
        DataFrame read = read("{'a':" + first + "}\n{'a':" + second + "}\n", "");
        assertThat(read.schema().field(0).type()).hasToString(type);
        assertThat(rows(read)).containsExactly(values.split(";"));
    }

    @Test
    void objectsWithEverNewKeysAreMaps() {
        DataFrame read = read(lines(row -> "{'m':{'k" + row + "':" + row + "}}", "\n"), "");
        assertThat(read.schema().field(0).type()).hasToString("MAP(VARCHAR, BIGINT)");
        assertThat(rows(read)).hasSize(MANY).endsWith("{k19999=19999}");
    }

    @Test
    void readsRowsHoweverTheyAreLaidOut() {
        IntFunction<String> line = row -> "{'n':" + row + ",'s':'}],{\\\\\\'" + row + "'}";
        IntFunction<String> pretty = row -> "{\n 'n': " + row + ",\n 's': '}],{\\\\\\'" + row + "'\n}";
        List<String> expected = IntStream.range(0, MANY)
                .mapToObj(row -> row + "|}],{\\\"" + row + "|" + row)
                .toList();
        for (String text : List.of(
                lines(line, "\n"),
                "\uFEFF\r\n" + lines(line, "\r\n \r\n") + "\r\n",
                lines(line, "\r"),
                lines(line, ""),
                lines(pretty, "\n"),
                "[" + lines(line, ",") + "]",
                "\uFEFF [\n" + lines(pretty, ",\n") + "\n]\n")) {
            assertThat(rows(read(text, ", file_row_number = true"))).isEqualTo(expected);
        }
    }

    @Test
    void rowsThatAreNotObjectsAreOneColumn() {
        assertThat(rows(read("[1, 2]", ""))).containsExactly("1", "2");
        assertThat(rows(read("[1, 2]\n[3]\n", ""))).containsExactly("[1, 2]", "[3]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 | 1.5 | "a" is 1.5
            1 | '1' | "a" is "1"
            1 | 9223372036854775808 | BIGINT
            0.5 | 9007199254740993 | DOUBLE
            0.5 | 0.12345678901234567891 | DOUBLE
            true | 1 | BOOLEAN
            '2024-01-01' | '2024-01-01 10:00:00' | DATE
            '2024-01-01 10:00:00' | '2024-01-01 10:00:00+02' | TIMESTAMP
            '2024-01-01 10:00:00.123456000' | '2024-01-01 10:00:00.123456789' | TIMESTAMP
            [] | [1] | only nulls
            {'b':1} | {'b':1,'c':2} | the key "a.c"
            1 | 1,'z':2 | the key "z"
            """)
    void aLateValueOrKeyIsAnError(String usual, String late, String cause) {
        // Lines of one length, so that the late one lies between the stretches of the sample.
        String text = lines(row -> "{'a':%-43s}".formatted(row == 10_000 ? late : usual), "\n");
        DataFrame sampled = read(text, ", sample_size = 10");
        assertThatThrownBy(sampled::execute)
                .hasMessageContainingAll("a.json, line 10001: ", cause, "sample_size", "columns");
        assertThat(read(text, ", sample_size = -1").execute()).isEqualTo(MANY);
    }

    @Test
    void theSampleReachesTheEndOfTheFile() {
        String text = lines(row -> row < MANY - 1 ? "{'a':1}" : "{'a':1.5,'z':true}", "\n");
        assertThat(rows(read(text, ", sample_size = 10"))).endsWith("1.0|null", "1.5|true");
    }

    @Test
    void datesThatStayTextAreReported() {
        List<String> notices = new CopyOnWriteArrayList<>();
        Path file = save("a.json", "{'day':'31/01/2024','s':'x'}", UTF_8);
        assertThat(rows(open(Gatun.builder().onNotice(notices::add)).read(file)))
                .containsExactly("31/01/2024|x");
        assertThat(notices).singleElement().asString().contains("\"day\" is read as text");
    }

    @Test
    void datesAreReadInTheFormThatIsGiven() {
        String text = "{'d':'01/02/2024','s':{'t':['Jan 5 2024 17:30 +0200']},'iso':'2024-03-04','x':'31/02/2024'}";
        String forms = ", dateformat = '%d/%m/%Y', timestampformat = '%b %d %Y %H:%M %z', format = 'newline_delimited'";
        assertThat(rows(read(text, forms)))
                .containsExactly("2024-02-01|{'t': ['2024-01-05 15:30:00+00']}|2024-03-04|31/02/2024");
        assertThat(rows(read(text, forms + ", columns = {d: 'TIMESTAMP'}"))).containsExactly("2024-02-01 00:00:00");
        assertFails(ErrorCode.CONVERSION, "read as DATE", () -> rows(read(text, forms + ", columns = {x: 'DATE'}")));
    }

    @Test
    void givenColumnsAreChosenAndCast() {
        String text = "{'A':'12','skipped':[{}],'m':{'1':[1,2]},'b':'\\\\x00 and more than twelve'}";
        assertThat(rows(read(text, ", columns = {a: 'INT', m: 'MAP(INT, INT[2])', b: 'BLOB', absent: 'DATE'}")))
                .containsExactly("12|{1=[1, 2]}|\\x00 and more than twelve|null");
        assertFails(ErrorCode.CONVERSION, "read as DATE", () -> rows(read(text, ", columns = {a: 'DATE'}")));
        assertFails(ErrorCode.CONVERSION, "a list of 2", () -> rows(read(text, ", columns = {m: 'MAP(INT, INT[3])'}")));
    }

    @Test
    void filesAreUnited() {
        save("1.json", "{'a':1,'s':{'x':[]},'e':{}}", UTF_8);
        save("2.json", "{'a':0.5,'s':{'x':[2],'y':true},'e':{'k':1},'b':'new'}", UTF_8);
        save("3.json", "", UTF_8);
        assertThat(rows(db.sql("FROM '" + folder + "/*.json'")))
                .containsExactly("1.0|{'x': [], 'y': NULL}|{'k': NULL}|null", "0.5|{'x': [2], 'y': true}|{'k': 1}|new");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a':1}/{'a':1,'a':2} | line 2: an object has the key "a" twice
            {'a':1}/{'a':2/{'a':3} | line 3, in the row that starts on line 2: invalid JSON
            {'a':1}/{'a':'x | line 2: invalid JSON
            {'a':1}//5 | line 3: this row is not of the same kind
            {'a':'\\ud800'} | half of a surrogate pair
            [{'a':1},/{'a':2} | line 2: the file is truncated
            [{'a':1},/{'a':2}} | line 2: invalid JSON
            """)
    void badTextIsRefusedByLine(String text, String cause) {
        assertFails(ErrorCode.INVALID_DATA, cause, () -> rows(read(text.replace('/', '\n'), "")));
    }

    @Test
    void otherEncodingsAreRefused() {
        Path latin = save("latin.json", "{'a':1}\n{'a':1,'b':'é'}", ISO_8859_1);
        assertFails(ErrorCode.INVALID_DATA, "line 2: the byte 0xE9 is not valid UTF-8", () -> rows(db.read(latin)));
        Path wide = save("wide.json", "{'a':1}", UTF_16);
        assertFails(ErrorCode.INVALID_DATA, "Save the file as UTF-8", () -> rows(db.read(wide)));
    }

    @Test
    void depthAndSizeAreLimited() {
        IntFunction<String> nested = depth -> "{'a':" + "[".repeat(depth) + "]".repeat(depth) + "}";
        assertThat(read(nested.apply(500), "").execute()).isOne();
        assertFails(ErrorCode.LIMIT_EXCEEDED, "nesting depth", () -> rows(read(nested.apply(100_000), "")));
        String wide = "{'a':1}\n{'a':'" + "x".repeat(2_000_000) + "'}\n{'a':2}";
        assertThat(rows(read(wide, ""))).hasSize(3);
        assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "line 2: a row is not closed within 1000 bytes",
                () -> rows(read(wide, ", maximum_object_size = 1000")));
    }

    @Test
    void writesEveryKindOfValue() {
        String query = """
                SELECT -0.5::DECIMAL(1,1) AS a, 'nan'::DOUBLE AS a, 'q"\\' || chr(1) AS "k""ey", '\\x00'::BLOB AS b,
                  [{'x': [1, NULL]}, NULL] AS l, MAP {1: DATE '2024-02-29'} AS m, INTERVAL 1 DAY AS i, NULL AS n""";
        assertThat(write(query, Map.of())).isEqualTo("""
                {"a":-0.5,"a_1":NaN,"k\\"ey":"q\\"\\\\\\u0001","b":"\\\\x00","l":[{"x":[1,null]},null],\
                "m":{"1":"2024-02-29"},"i":"1 day","n":null}
                """);
        assertThat(write("SELECT 'inf'::FLOAT AS f FROM range(2)", Map.of("array", true, "quote_nonfinite", true)))
                .isEqualTo("[\n{\"f\":\"inf\"},\n{\"f\":\"inf\"}\n]\n");
        assertThat(write("SELECT 1 WHERE false", Map.of("array", true))).isEqualTo("[]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.jsonl", "a.json.gz", "a.ndjson.zst", "array.json", "array.json.gz"})
    void whatIsWrittenReadsBack(String name) {
        DataFrame written = db.sql("""
                SELECT nullif(n * 92233720368547, 0) AS i, n % 3 = 0 AS b, DATE '1990-01-01' + (n % 9000)::INT AS day,
                  CASE n % 9 WHEN 0 THEN 'nan'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE ELSE exp(n % 1400 - 700) END AS f,
                  CASE WHEN n % 5 > 0 THEN {'at': TIMESTAMPTZ '2024-01-01 00:00:00.25' + INTERVAL (n) SECOND,
                    'l': CASE n % 3 WHEN 0 THEN [[n, NULL], []] WHEN 1 THEN [NULL] END,
                    's': ['a line that is long' || chr(10) || n, 'é']} END AS nested
                FROM range(4000) t(n) WHERE n % 11 > 0""");
        written.write(folder.resolve(name), Map.of("array", name.startsWith("array")));
        DataFrame read = db.read(folder.resolve(name));
        assertThat(read.schema()).isEqualTo(written.schema());
        assertThat(rows(read)).isEqualTo(rows(written));
    }

    @Test
    void randomTextReadsBack() {
        DataFrame written = db.sql(AwkwardText.query(AwkwardText.table(new Random(1), 500, 3)));
        written.write(folder.resolve("a.json"));
        assertThat(rows(db.read(folder.resolve("a.json")))).isEqualTo(rows(written));
    }

    private static String lines(IntFunction<String> row, String between) {
        return IntStream.range(0, MANY).mapToObj(row).collect(Collectors.joining(between));
    }

    private DataFrame read(String text, String options) {
        return db.sql("FROM read_json('" + save("a.json", text, UTF_8) + "'" + options + ")");
    }

    private Path save(String name, String text, Charset charset) {
        try {
            return Files.writeString(folder.resolve(name), text.replace('\'', '"'), charset);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String write(String query, Map<String, ?> options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        db.sql(query).write(out, "json", options);
        return out.toString(UTF_8);
    }
}
