package dev.gatun.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.optimize.Optimizer;
import dev.gatun.optimize.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The cases in {@code src/test/plans}, a file for each rule: a query, its plan on the next line, then a blank line.
 * Joins stay in the order written. Each query must also give the rows that it gives without any rule.
 */
class RulesTest {
    private static final Set<Rule> RULES = EnumSet.complementOf(EnumSet.of(Rule.ORDER_JOINS));

    @AutoClose
    private final Runner runner = new Runner();

    @TestFactory
    List<DynamicTest> plans() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/plans"))) {
            for (Path file : files.sorted().toList()) {
                List<String> lines = Files.readAllLines(file).stream()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .toList();
                for (int line = 0; line < lines.size(); line += 2) {
                    String sql = lines.get(line);
                    String expected = lines.get(line + 1);
                    tests.add(DynamicTest.dynamicTest(file.getFileName() + ": " + sql, () -> check(sql, expected)));
                }
            }
        }
        return tests;
    }

    private void check(String sql, String expected) {
        assertThat(PlanText.of(Optimizer.optimize(Tables.random(0).resolve(sql), RULES)))
                .isEqualTo(expected);
        for (int seed = 0; seed < 5 && !sql.contains("random()"); seed++) {
            runner.assertSameRows(Tables.random(seed).resolve(sql), RULES, sql);
        }
    }
}
