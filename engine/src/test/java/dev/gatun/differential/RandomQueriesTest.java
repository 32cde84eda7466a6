package dev.gatun.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.differential.Round.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random queries over random tables give what DuckDB gives, whatever the input's form and the engine's settings. */
class RandomQueriesTest {
    private static final long FIRST_SEED = Long.getLong("gatun.seed", 1);
    private static final int ENOUGH_TO_JUDGE = 300;

    private static final List<Verdict> verdicts = new ArrayList<>();
    private static Oracle oracle;

    @BeforeAll
    static void openOracle() throws SQLException {
        oracle = new Oracle();
    }

    static LongStream oneTableSeeds() {
        return seeds(20);
    }

    static LongStream parquetSeeds() {
        return seeds(6);
    }

    static LongStream severalTablesSeeds() {
        return seeds(10);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("oneTableSeeds")
    void onOneTable(long seed, @TempDir Path folder) throws SQLException, IOException {
        play(Round.onOneTable(seed, oracle, folder));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("severalTablesSeeds")
    void onSeveralTables(long seed, @TempDir Path folder) throws SQLException, IOException {
        play(Round.onSeveralTables(seed, oracle, folder));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("parquetSeeds")
    void overParquet(long seed, @TempDir Path folder) throws SQLException, IOException {
        Round round =
                seed % 3 == 0 ? Round.onSeveralTables(seed, oracle, folder) : Round.onOneTable(seed, oracle, folder);
        play(round.overParquet());
    }

    private static LongStream seeds(int usualCount) {
        return LongStream.range(FIRST_SEED, FIRST_SEED + Integer.getInteger("gatun.seeds", usualCount));
    }

    private static void play(Round round) {
        try (round) {
            for (int query = 0; query < round.queries(); query++) {
                verdicts.add(round.checkNext());
            }
        }
    }

    @AfterAll
    static void mostQueriesWereCompared() throws SQLException {
        oracle.close();
        if (verdicts.size() >= ENOUGH_TO_JUDGE) {
            assertThat(Collections.frequency(verdicts, Verdict.SAME_ROWS)).isGreaterThan(verdicts.size() * 6 / 10);
            assertThat(Collections.frequency(verdicts, Verdict.NOT_COMPARED)).isLessThan(verdicts.size() / 20);
            assertThat(verdicts).contains(Verdict.BOTH_FAILED);
        }
    }
}
