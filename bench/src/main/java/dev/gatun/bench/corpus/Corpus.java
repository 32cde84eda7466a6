package dev.gatun.bench.corpus;

import static java.util.Objects.requireNonNull;

import dev.gatun.bench.corpus.Tally.Verdict;
import dev.gatun.bench.measure.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command. It exits 1 if an answer is wrong, or if too few queries are answered. */
@Command(
        name = "corpus",
        description = "Runs select1 to select5 and random/ of SQLite's sqllogictest corpus.",
        sortOptions = false,
        usageHelpWidth = 110)
public final class Corpus implements Callable<Integer> {
    private static final double LEAST_PERCENT = 99.5;
    private static final Pattern FILE_LINE = Pattern.compile("file (\\S+): (.*)");

    @Option(names = "--only", paramLabel = "REGEX", description = "Runs the files whose names contain a match.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--sample", paramLabel = "SHARE", description = "The share of the queries to run. By default, 1.")
    private double share = 1;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the sample.")
    private long seed = 1;

    @Option(names = "--threads", paramLabel = "N", description = "Files run at once. By default, one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--resume",
            paramLabel = "FILE",
            description = "The output of an earlier run. Files that had no refused or wrong query keep their counts.")
    private @Nullable Path earlier;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        Report report = new Report(requireNonNull(spec).commandLine().getOut());
        Map<String, Tally> done = earlier == null ? Map.of() : cleanFiles(earlier);
        Tally all = new Tally();
        try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
            List<Future<Tally>> files = CorpusFiles.names().stream()
                    .filter(only.asPredicate())
                    .map(name -> pool.submit(() -> done.containsKey(name) ? done.get(name) : run(name, report)))
                    .toList();
            for (Future<Tally> file : files) {
                all.add(file.get());
            }
            report.line("%d queries in %d files: %s", all.total(), files.size(), all);
        }
        boolean met = all.percentRight() >= LEAST_PERCENT && all.count(Verdict.WRONG) == 0;
        report.line(
                "%.4f%% pass or agree with DuckDB; goal %s%% and none wrong: %s",
                Math.floor(1e4 * all.percentRight()) / 1e4, LEAST_PERCENT, Report.verdict(met));
        return met ? 0 : 1;
    }

    private Tally run(String name, Report report) throws IOException, SQLException {
        SplittableRandom random = new SplittableRandom(31 * seed + name.hashCode());
        try (FileRun file = new FileRun(name)) {
            for (CorpusFiles.Entry entry : CorpusFiles.read(name)) {
                if (!entry.isQuery() || random.nextDouble() < share) {
                    file.run(entry);
                }
            }
            file.findings().forEach(finding -> report.line("%s", finding));
            report.line("file %s: %s", name, file.tally());
            return file.tally();
        }
    }

    private static Map<String, Tally> cleanFiles(Path output) throws IOException {
        Map<String, Tally> files = new HashMap<>();
        for (String line : Files.readAllLines(output)) {
            Matcher file = FILE_LINE.matcher(line);
            if (file.matches()) {
                files.put(file.group(1), Tally.parse(file.group(2)));
            }
        }
        files.values().removeIf(tally -> tally.percentRight() < 100);
        return files;
    }
}
