package dev.gatun;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text that a format of text is apt to trim, split or take for something else. */
final class AwkwardText {
    static final List<String> PARTS =
            List.of(("~ ~a~\"~'~,~;~|~\t~\n~\r~\r\n~\\~\\x00~a\\x41~\u00a0~\uFEFF~\u0001~é~😀~§~#~sep=;"
                            + "~1~007~-1~+1~\u22121~.5~1.50~1,5~1,234.50~1 234~1e5~(5)~5%~$5~€5~true~FALSE~yes~nan~-inf~Infinity~NA"
                            + "~2024-01-02~01/02/2024~Jan 5 2024~Monday, 1 January 2024~10:00:00~2024-01-02T10:00:00Z~{}~[1]"
                            + "~a text of more than twelve bytes")
                    .split("~"));

    private AwkwardText() {}

    /** Some values are null. */
    static List<List<String>> table(Random random, int rows, int columns) {
        return Stream.generate(
                        () -> Stream.generate(() -> text(random)).limit(columns).toList())
                .limit(rows)
                .toList();
    }

    static String query(List<List<String>> table) {
        String names = IntStream.range(0, table.getFirst().size())
                .mapToObj(column -> "c" + column)
                .collect(Collectors.joining(", "));
        return table.stream()
                .map(row -> row.stream().map(AwkwardText::literal).collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", ", "FROM (VALUES ", ") t(" + names + ")"));
    }

    static String literal(String text) {
        return text == null ? "NULL::VARCHAR" : "'" + text.replace("'", "''") + "'";
    }

    private static String text(Random random) {
        return random.nextInt(6) == 0
                ? null
                : random.ints(1 + random.nextInt(3), 0, PARTS.size())
                        .mapToObj(PARTS::get)
                        .collect(Collectors.joining());
    }
}
