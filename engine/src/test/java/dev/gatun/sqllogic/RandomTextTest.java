package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the functions of strings with DuckDB's, over random awkward text and random regular expressions. */
class RandomTextTest {
    private static final int ROWS = 250;
    private static final List<String> ASCII =
            List.of("a", "a", "b", "c", "A", "ab", "1", "_", " ", ",", ".", "/", "\\", "%", "\n", "-");
    private static final List<String> OTHERS = List.of(
            "é", "É", "e\u0301", "ß", "ж", "й", "한", "語", "😀", "👨\u200D👩\u200D👧", "🇫🇷", "\u212A", "\u00A0", "が");
    private static final List<String> ATOMS = List.of(
            "a",
            "b",
            "c",
            "ab",
            "é",
            "k",
            " ",
            ",",
            ".",
            ".",
            "\\w",
            "\\W",
            "\\d",
            "\\s",
            "\\S",
            "[a-c]",
            "[^a]",
            "[^/,]",
            "\\.",
            "\\pL",
            "\\P{Ll}",
            "\\p{Cyrillic}",
            "[[:upper:]1]",
            "[é-語]",
            "\\x{1F600}",
            "\\n",
            "\\Qa.\\E",
            "[]a-]",
            "\\141");

    /** Of the texts s and t, the short text w, the small integers i and j, the long n and the double d. */
    private static final String CALLS = """
            lower(s), upper(s), length(s), reverse(s), length_grapheme(s), strip_accents(s), nfc_normalize(s)
            ascii(s), unicode(s), bit_length(s), s[i], array_slice(s, i, j), substring(s, i, j), left(s, i), right(s, i)
            lpad(s, 3 * i, w || 'x'), rpad(s, 3 * i, w || 'é'), lpad(s, 20, '0'), rpad(s, 20, ' '), repeat(w, i)
            overlay(s, w, i), overlay(s, w, i, j)
            translate(s, t, w), translate(s, 'aéb語a', '😀x'), replace(s, w, t), replace(s, 'a', repeat(t, 9))
            concat(s, w, i), concat_ws(w, s, t, i), concat_ws(',', s, NULL, d), s || w, strpos(s, w), trim(s, w)
            split_part(s, w, i), split_part(s, ',', 2), string_split(s, w), string_split(s, 'a'), string_split('a,b', w)
            parse_filename(s), parse_filename(s, true), parse_filename(s, 'backslash'), parse_filename(s, id % 2 = 0, 'system')
            parse_dirname(s), parse_dirpath(s), parse_path(s), parse_path(s, 'forward_slash'), parse_dirpath(s, 'backslash')
            levenshtein(s, t), damerau_levenshtein(s, t), damerau_levenshtein(s, reverse(s)), levenshtein(s, w || s)
            jaro_similarity(s, t), jaro_winkler_similarity(s, w || s), jaro_winkler_similarity(s, s || t, 0.851)
            jaccard(s || 'a', t || 'é'), hamming(s || t || 'a', 'a' || t || s)
            hex(s), hex(n), hex(n::HUGEINT * n), bin(w), bin(n), unhex(hex(n)), unbin(bin(n)), unhex(hex(s))
            to_base(abs(n), abs(i) + 2, abs(j)), format_bytes(n), formatReadableDecimalSize(n)
            to_base64(encode(s)), from_base64(to_base64(encode(s))), url_encode(s), url_decode(url_encode(s)), url_decode('%4' || replace(w, '%', '%%20'))
            decode(encode(s)), decode(encode(s) || '\\xFF'::BLOB, 'replace'), decode(unhex(hex(n)), 'ignore'), regexp_escape(s)
            md5(s), sha1(s), sha256(s), md5(repeat(s, 200)), md5_number_lower(s), md5_number_upper(encode(s))
            format('{} {} {} {}', s, n, d, i > 0), format('{1:*^9}|{0:>7}|{0:5}', w, i), format('{:,} {:+08d} {:#x}', n, i, n)
            format('{:.2f} {:,.1f} {:.0f} {:12.3e} {:g}', d, d, d, d, d), format('{:.3} {:.10g}', d, d), format('{:,}', n::HUGEINT * n)
            printf('%s|%5s|%-5s|%d|%05d|%x|%#o|%,d|%.3d', s, w, w, n, i, n, n, n, i), printf('%f %+9.3f %E %G %.20f', d, d, d, d, d)
            """;

    /** Of the text s and the pattern p, which has a group. */
    private static final String SEARCHES = """
            regexp_matches(s, p), regexp_full_match(s, p), regexp_matches(s, p, 'is'), regexp_matches(s, w, 'l')
            regexp_extract(s, p), regexp_extract(s, p, 1), regexp_extract(s, p, 2, 'i')
            regexp_replace(s, p, '<\\1>'), regexp_replace(s, p, '[\\0\\\\]', 'g')
            regexp_extract_all(s, p), regexp_extract_all(s, p, 1), regexp_split_to_array(s, p)
            regexp_extract(s, '(\\w+)(,)?(.*)', ['x', 'y', 'z']), regexp_extract_all(s, '(a)|(\\PL+)', ['x', 'y'])
            """;

    private final Random random = new Random(Long.getLong("gatun.seed", 1));

    @Test
    void functionsAgreeWithDuckDb() throws SQLException {
        for (int round = 0; round < Integer.getInteger("gatun.seeds", 1); round++) {
            String rows = IntStream.range(0, ROWS).mapToObj(this::row).collect(Collectors.joining(", "));
            try (Database gatun =
                            new Database.OfGatun(Gatun.builder().batchRows(100).open());
                    Database duckDb = Database.OfDuckDb.open()) {
                for (Database each : List.of(gatun, duckDb)) {
                    each.execute("CREATE TABLE r AS SELECT * FROM (VALUES " + rows + ") v(id, s, t, w, i, j, n, d, p)");
                }
                List<String> wrong = new ArrayList<>();
                for (String calls : (CALLS + SEARCHES).lines().toList()) {
                    Agreement.compare(calls, "r", gatun, duckDb, wrong);
                }
                assertThat(wrong).as("round " + round).isEmpty();
            }
        }
    }

    /** These patterns have a million states, so the automaton is forgotten several times within one match. */
    @Test
    void groupsSurviveALongSearch() throws SQLException {
        String noise =
                Stream.generate(() -> pick(List.of("a", "é"))).limit(30_000).collect(Collectors.joining());
        String sql =
                "SELECT regexp_extract(s, '(é+)(.*)a(.{20})é', ['x', 'y', 'z']), regexp_full_match(s, '.*a.{20}') FROM (VALUES ('%s')) v(s)"
                        .formatted(noise);
        try (Database gatun = new Database.OfGatun(Gatun.open());
                Database duckDb = Database.OfDuckDb.open()) {
            assertThat(gatun.query(sql).getLast()).isEqualTo(duckDb.query(sql).getLast());
        }
    }

    private String row(int id) {
        double number = random.nextBoolean()
                ? random.nextInt(-9999, 9999) / 8.0
                : random.nextGaussian() * Math.pow(10, random.nextInt(-8, 20));
        String pattern =
                pick(List.of("", "", "", "(?m)", "(?i)", "(?U)")) + pattern(1) + "(" + pattern(2) + ")" + pattern(1);
        return Stream.of(
                        text(random.nextInt(8) == 0 ? 120 : 12),
                        text(random.nextInt(8) == 0 ? 120 : 12),
                        text(3),
                        String.valueOf(random.nextInt(-9, 10)),
                        String.valueOf(random.nextInt(-9, 10)),
                        (random.nextLong() >> random.nextInt(1, 64)) + "::BIGINT",
                        "'" + number + "'::DOUBLE",
                        "'" + pattern + "'")
                .map(value -> random.nextInt(25) == 0 ? "NULL" : value)
                .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
    }

    private String text(int longest) {
        boolean ascii = random.nextBoolean();
        return Stream.generate(() -> pick(ascii || random.nextInt(3) > 0 ? ASCII : OTHERS))
                .limit(random.nextInt(longest))
                .collect(Collectors.joining("", "'", "'"));
    }

    private String pattern(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int terms = random.nextInt(depth + 1); terms > 0; terms--) {
            int kind = random.nextInt(10);
            if (kind == 0) {
                pattern.append(pick(List.of("^", "$", "\\b", "\\A", "\\z")));
            } else {
                pattern.append(
                        kind > 2
                                ? pick(ATOMS)
                                : pick(List.of("(", "(?:")) + pick(ATOMS) + pattern(depth - 1) + "|" + pick(ATOMS)
                                        + pattern(depth) + ")");
                pattern.append(
                        pick(List.of("", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,}", "{1,3}?")));
            }
        }
        return pattern.toString();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
