package dev.gatun.bench.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class CorpusTest {
    private static final long SEED = Long.getLong("gatun.seed", 1);

    private final StringWriter output = new StringWriter();

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void everySelectIsRight() {
        assertThat(corpus("--only=^select")).as(output.toString()).isZero();
        assertThat(output.toString()).contains("8884 queries in 5 files", "100.0000%");
    }

    @Test
    void aSampleOfTheRandomQueriesIsRight() throws IOException {
        List<String> files = new ArrayList<>(CorpusFiles.names());
        files.removeIf(name -> !name.startsWith("random/"));
        Collections.shuffle(files, new Random(SEED));
        String some = "--only=^(" + String.join("|", files.subList(0, 12)) + ")$";
        assertThat(corpus(some, "--sample=0.03", "--seed=" + SEED))
                .as(output.toString())
                .isZero();
        assertThat(output.toString()).containsPattern("\\d{4} queries in 12 files");
    }

    @Test
    void resumesAfterTheFilesThatWereRight(@TempDir Path folder) throws IOException {
        Path earlier = Files.writeString(folder.resolve("earlier.log"), """
                file select1: 7 passed, 2 agreed, 1 both-refused, 0 refused, 0 wrong
                file select2: 7 passed, 0 agreed, 0 both-refused, 0 refused, 1 wrong
                """);
        assertThat(corpus("--only=select[12]", "--sample=0", "--resume=" + earlier))
                .isZero();
        assertThat(output.toString()).contains("file select2: 0 passed", "10 queries in 2 files: 7 passed, 2 agreed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 2                       | PASSED
            SELECT 7 / 2                   | AGREED
            SELECT nothing                 | BOTH_REFUSED
            SELECT count(*) FROM pg_tables | REFUSED
            SELECT now()::VARCHAR          | WRONG
            """)
    void judgesAQueryThatShouldGiveTwo(String sql, Tally.Verdict verdict) throws SQLException {
        try (FileRun file = new FileRun("test")) {
            file.run(new CorpusFiles.Entry(1, "query I nosort", sql, List.of("2")));
            assertThat(file.tally().count(verdict)).isOne();
        }
    }

    private int corpus(String... arguments) {
        return new CommandLine(new Corpus()).setOut(new PrintWriter(output)).execute(arguments);
    }
}
