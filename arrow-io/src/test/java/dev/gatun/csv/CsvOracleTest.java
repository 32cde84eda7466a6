package dev.gatun.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.TextCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares with FastCSV, the JDK's parsers and the answers of csv-spectrum. */
class CsvOracleTest {
    private static final Map<String, Object> AS_TEXT = Map.of(
            "all_varchar", true, "header", true, "delim", ",", "escape", "\"", "keep_empty_rows", true, "skip", 0);
    private static final List<String> BREAKS = List.of("\n", "\r\n", "\r");
    private static final List<String> QUOTED = List.of("a", ",", "\n", "\r\n", "\r", "\"\"", " ", "é€", "long text ");
    private static final List<String> BARE = List.of("b", "7", " c", "é", "d\"", "e\"\"f", ";", "long words");

    @TempDir
    Path folder;

    @Test
    void recordsAreTheSameWhereverBlocksEnd() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String text = table(random);
            List<List<String>> expected =
                    records(text).stream().skip(1).map(CsvRecord::getFields).toList();
            Path file = write(text, TextCodec.values()[seed % 5 < 3 ? 0 : seed % 5 - 2]);
            for (int blockBytes : new int[] {1 + random.nextInt(9), 10 + random.nextInt(200), 1 << 16}) {
                List<List<String>> rows = Read.of(file, AS_TEXT, blockBytes).rows();
                rows.forEach(row -> row.replaceAll(value -> value == null ? "" : value));
                assertThat(rows).as("seed %d, blocks of %d", seed, blockBytes).isEqualTo(expected);
            }
        }
    }

    @Test
    void theFirstRaggedRowIsReportedWithItsLine() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String good = table(random) + "\n";
            String text = good + "1,2,3,4,5,6,7,8,9\n1,2,3,4,5,6,7,8,9,10\n";
            long line = records(text).reversed().get(1).getStartingLineNumber();
            Path file = write(text, seed % 3 == 0 ? TextCodec.GZIP : TextCodec.NONE);
            assertThatThrownBy(() -> Read.of(file, AS_TEXT, 1 + random.nextInt(60)), "seed %d", seed)
                    .hasMessageStartingWith("line " + line + ": expected")
                    .hasMessageContaining("found 9");
        }
    }

    @Test
    void numbersAndDatesAreThoseOfTheJdk() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder("n,fixed,any,day,at,exact\n");
        for (int row = 0; row < 4000; row++) {
            LocalDate day = LocalDate.ofEpochDay(random.nextInt(-60_000, 100_000));
            LocalTime time = LocalTime.ofNanoOfDay(
                    random.nextLong(86_400_000_000L) / (row % 2 * 999_999 + 1) * (row % 2 * 999_999 + 1) * 1000);
            text.append(String.join(
                            ",",
                            String.valueOf(random.nextLong() >> random.nextInt(64)),
                            BigDecimal.valueOf(random.nextLong() >> random.nextInt(15, 64), random.nextInt(12))
                                    .toPlainString(),
                            String.valueOf(Double.longBitsToDouble(random.nextLong())),
                            day.toString(),
                            day.atTime(time).toString(),
                            BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(5))
                                    .toPlainString()))
                    .append('\n');
        }
        Read read = Read.of(write(text.toString(), TextCodec.NONE), Map.of(), 4096);
        assertThat(read.columns())
                .containsExactly(
                        "n BIGINT", "fixed DOUBLE", "any DOUBLE", "day DATE", "at TIMESTAMP", "exact DECIMAL(38,4)");
        List<CsvRecord> records = records(text.toString());
        assertThat(read.rows()).hasSize(4000);
        for (int row = 0; row < 4000; row++) {
            List<String> found = read.rows().get(row);
            List<String> given = records.get(row + 1).getFields();
            assertThat(found.get(0)).isEqualTo(given.get(0));
            assertThat(Double.valueOf(found.get(1))).isEqualTo(Double.valueOf(given.get(1)));
            assertThat(Double.valueOf(found.get(2).replace("nan", "NaN"))).isEqualTo(Double.valueOf(given.get(2)));
            assertThat(found.get(3)).isEqualTo(given.get(3));
            assertThat(LocalDateTime.parse(found.get(4).replace(' ', 'T'))).isEqualTo(given.get(4));
            assertThat(new BigDecimal(found.get(5))).isEqualByComparingTo(given.get(5));
        }
    }

    @Test
    void noiseGivesRowsOrAnErrorOfOurOwn() throws IOException {
        List<String> pieces = List.of(
                ",", ",", ";", "\t", "\n", "\n", "\r", "\"", "\\", " ", "1", "0", "2024", "-", ".", "/", ":", "e", "a",
                "Jan", "(", ")", "\u00A0", "#");
        for (int seed = 0; seed < 400; seed++) {
            Path file = write(join(pieces, 40, new SplittableRandom(seed)), TextCodec.NONE);
            assertThat(outcome(file, 1 + seed % 7)).as("seed %d", seed).isEqualTo(outcome(file, 1000));
        }
    }

    @Test
    void csvSpectrum() throws IOException {
        Path shared = Path.of(System.getProperty("gatun.shared", ""), "data", "csv-spectrum");
        Assumptions.assumeTrue(Files.isDirectory(shared));
        List<Path> files;
        try (Stream<Path> all = Files.list(shared)) {
            files = all.filter(path -> path.toString().endsWith(".csv")).toList();
        }
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            // A checkout may have turned these files' line ends into LF.
            boolean crlf = file.toString().endsWith("_crlf.csv");
            Path input = crlf ? write(Files.readString(file).replaceAll("\r?\n", "\r\n"), TextCodec.NONE) : file;
            Read read = Read.of(input, Map.of("all_varchar", true), 16);
            List<String> found = new ArrayList<>();
            for (List<String> row : read.rows()) {
                IntStream.range(0, row.size())
                        .forEach(column -> found.add(read.columns().get(column) + "=" + row.get(column)));
            }
            List<String> expected = new ArrayList<>();
            Path answer = Path.of(file.toString().replaceAll("csv$", "json"));
            try (JsonParser json = new JsonFactory().createParser(answer.toFile())) {
                while (json.nextToken() != null) {
                    if (json.currentToken() == JsonToken.VALUE_STRING) {
                        expected.add(json.currentName() + " VARCHAR=" + json.getText());
                    }
                }
            }
            assertThat(found).as(file.toString()).isNotEmpty().isEqualTo(expected);
        }
    }

    /** Which of several faults is reported may depend on the blocks. */
    private static String outcome(Path file, int blockBytes) throws IOException {
        try {
            return Read.of(file, Map.of(), blockBytes).table();
        } catch (GatunException failure) {
            assertThat(failure.code()).as(failure.getMessage()).isIn(ErrorCode.INVALID_DATA, ErrorCode.CONVERSION);
            return "refused";
        }
    }

    private static String table(SplittableRandom random) {
        int width = random.nextInt(2, 6);
        StringBuilder text = new StringBuilder("a,b,c,d,e".substring(0, 2 * width - 1));
        for (int row = random.nextInt(40); row > 0; row--) {
            text.append(join(BREAKS, 1, random));
            for (int column = 0; column < width; column++) {
                text.append(column == 0 ? "" : ",");
                text.append(
                        switch (random.nextInt(5)) {
                            case 0 -> "";
                            case 1, 2 -> join(BARE, 4, random);
                            default -> '"' + join(QUOTED, random.nextInt(10) == 0 ? 60 : 5, random) + '"';
                        });
            }
        }
        return text + (random.nextBoolean() ? join(BREAKS, 1, random) : "");
    }

    private static String join(List<String> pieces, int most, SplittableRandom random) {
        return random.ints(1 + random.nextInt(most), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    }

    private static List<CsvRecord> records(String text) throws IOException {
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)) {
            return reader.stream().toList();
        }
    }

    private Path write(String text, TextCodec codec) throws IOException {
        Path file = folder.resolve("table.csv");
        try (OutputStream out = codec.compress(Files.newOutputStream(file))) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }
}
