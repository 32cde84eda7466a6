package dev.gatun.differential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random rows of every type come back the same from a file of every format. */
class RoundTripTest {
    private static final long FIRST_SEED = Long.getLong("gatun.seed", 1);
    private static final int SEEDS = Integer.getInteger("gatun.seeds", 8);
    private static final long AMPLE_MEMORY = 1L << 30;

    static Stream<Arguments> cases() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
                .boxed()
                .flatMap(
                        seed -> Stream.of("arrow", "parquet", "csv", "json").map(format -> Arguments.of(format, seed)));
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("cases")
    void readsBackTheSame(String format, long seed, @TempDir Path folder) throws IOException {
        Dice dice = new Dice(seed * 31 + format.hashCode());
        Table table = Table.random(dice.oneOf(dice.size(10) - 1, dice.size(300), dice.size(10_000)), dice);
        List<Term> columns = table.named("t").columns().stream()
                // Parquet's intervals have neither signs nor microseconds.
                .filter(column -> !format.equals("parquet") || column.kind() != Kind.INTERVAL)
                .toList();
        List<String> items = new ArrayList<>(columns.stream().map(Term::sql).toList());
        // CSV has a nested value as text, which casts to no type that has a part of the NULL type.
        List<Term> parts = columns.stream()
                .filter(column -> !format.equals("csv") || column.kind() != Kind.NULL)
                .toList();
        for (int left = dice.below(4); left > 0; left--) {
            items.add(nested(parts, dice.size(3), dice) + " AS n" + left);
        }
        String query = "SELECT " + String.join(", ", items) + " FROM t";
        String file = "'" + folder.resolve("rows." + extension(format, dice)) + "'";
        String copy = "COPY (" + query + ") TO " + file + options(format, dice);
        Trial trial = new Trial(table.rows(), AMPLE_MEMORY, dice, folder);
        try (trial) {
            trial.register("t", table, false);
            trial.fillTables(null);
            trial.engine.sql(copy);
            // Text has no types, and Parquet has fewer units of time.
            trial.engine.sql("CREATE TABLE back AS " + query + " LIMIT 0");
            trial.engine.sql("COPY back FROM " + file);
            Outcome.Answer written = (Outcome.Answer) trial.run(trial.engine.sql(query));
            Outcome.Answer read = (Outcome.Answer) trial.run(trial.engine.table("back"));
            trial.engine.unregister("back");
            List<Term> asText = Collections.nCopies(items.size(), new Term("a column", Kind.TEXT));
            read.assertMatches(written, new Relation(query, asText, true, List.of(), table.rows()));
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError("%s%n%s%n%s%n%s".formatted(trial, table, copy, failure), failure);
        }
    }

    /** Lists, structs and maps of the columns, with nulls and empty lists at each level. */
    private static String nested(List<Term> columns, int depth, Dice dice) {
        if (depth == 0) {
            return dice.pick(columns).sql();
        }
        String inner = nested(columns, depth - 1, dice);
        String value = switch (dice.below(3)) {
            case 0 -> "CASE id %% 4 WHEN 0 THEN [] WHEN 1 THEN [%1$s] ELSE [%1$s, NULL, %1$s] END".formatted(inner);
            case 1 -> "{'a': %s, 'b c': %s}".formatted(inner, nested(columns, dice.below(depth), dice));
            default -> "MAP {'key': %s, 'é' || id: NULL}".formatted(inner);
        };
        return dice.percent(50) ? value : "CASE WHEN id %% %d <> 1 THEN %s END".formatted(dice.size(9), value);
    }

    private static String extension(String format, Dice dice) {
        return switch (format) {
            case "arrow" -> dice.oneOf("arrow", "arrows");
            case "parquet" -> format;
            case "csv" -> dice.oneOf("csv", "csv", "tsv") + dice.oneOf("", "", ".gz", ".zst");
            default -> "jsonl" + dice.oneOf("", "", ".gz", ".zst");
        };
    }

    private static String options(String format, Dice dice) {
        return format.equals("parquet") ? ParquetFiles.options(dice) : "";
    }
}
