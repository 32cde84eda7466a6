package dev.gatun.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.differential.Round.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Checks as many random queries as {@code gatun.queries} says, prints each disagreement, and goes on. */
@EnabledIfSystemProperty(named = "gatun.queries", matches = "\\d+")
class LongRunTest {
    private static final int QUERIES_FACTOR = 20;

    /** One query of a large table costs as much as hundreds of others, so most such seeds are passed over. */
    private static final int SEEDS_PER_LARGE_ROUND = 100;

    private final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    private int disagreements;

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void allAgree(@TempDir Path folder) throws SQLException, IOException {
        long seed = Long.getLong("gatun.seed", 1);
        try (Oracle oracle = new Oracle()) {
            for (; compared() + disagreements < Integer.getInteger("gatun.queries"); seed++) {
                if (seed % Round.SEEDS_PER_LARGE_JOIN != 0 || seed % SEEDS_PER_LARGE_ROUND == 0) {
                    play(seed, oracle, Files.createDirectory(folder.resolve("seed" + seed)));
                    report(seed);
                }
            }
        }

        assertThat(disagreements).isZero();
    }

    private void play(long seed, Oracle oracle, Path folder) throws SQLException, IOException {
        Dice dice = new Dice(seed + Integer.MAX_VALUE);
        try (Round round = dice.percent(25)
                ? Round.onSeveralTables(seed, oracle, folder)
                : Round.onOneTable(seed, oracle, folder)) {
            if (dice.percent(20)) {
                round.overParquet();
            }
            // Small tables give far more queries for the time.
            for (int left = round.queries() * (round.isSmall() ? QUERIES_FACTOR : 1); left > 0; left--) {
                try {
                    verdicts.merge(round.checkNext(), 1, Integer::sum);
                } catch (AssertionError failure) {
                    disagreements++;
                    System.out.printf("DISAGREEMENT %s%n%n", failure.getMessage());
                }
            }
        }
        try (Stream<Path> files = Files.list(folder)) {
            files.forEach(file -> file.toFile().delete());
        }
    }

    private int compared() {
        return verdicts.values().stream().mapToInt(Integer::intValue).sum()
                - verdicts.getOrDefault(Verdict.NOT_COMPARED, 0);
    }

    private void report(long seed) {
        System.out.printf("To seed %d: %d agree, %d do not. %s%n", seed, compared(), disagreements, verdicts);
    }
}
