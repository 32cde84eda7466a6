package dev.gatun.bench;

import static java.util.Objects.requireNonNull;

import dev.gatun.bench.corpus.Corpus;
import dev.gatun.bench.data.DataFolder;
import dev.gatun.bench.jmh.Jmh;
import dev.gatun.bench.measure.Machine;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import dev.gatun.bench.measure.Suite;
import dev.gatun.bench.mechanism.LiveSuite;
import dev.gatun.bench.mechanism.MechanismsSuite;
import dev.gatun.bench.query.FeatureSuite;
import dev.gatun.bench.query.FilesSuite;
import dev.gatun.bench.query.JavaSuite;
import dev.gatun.bench.query.JoinsSuite;
import dev.gatun.bench.query.LoadSuite;
import dev.gatun.bench.query.PlanSuite;
import dev.gatun.bench.query.RangeJoinsSuite;
import dev.gatun.bench.query.SingleTableSuite;
import dev.gatun.bench.query.SortSuite;
import dev.gatun.bench.query.TpcdsSuite;
import dev.gatun.bench.query.TpchSuite;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the suites that are named, and exits 1 if an answer is wrong. A missed goal is printed, and is no failure. */
@Command(
        name = "bench",
        description = "Times Gatun against its peers, and checks that their answers agree.",
        footer = "%nbench jmh [JMH options] runs the JMH benchmarks.",
        subcommands = Corpus.class,
        sortOptions = false,
        usageHelpWidth = 110)
public final class Main implements Callable<Integer> {
    private static final Map<String, Suite> SUITES = new LinkedHashMap<>();

    static {
        SUITES.put("tpch", TpchSuite.LOADED);
        SUITES.put("tpch-arrow", TpchSuite.ARROW);
        SUITES.put("tpch-parquet", TpchSuite.PARQUET);
        SUITES.put("tpcds", new TpcdsSuite());
        SUITES.put("files", new FilesSuite());
        SUITES.put("joins", new JoinsSuite());
        SUITES.put("range-joins", new RangeJoinsSuite());
        SUITES.put("sort", new SortSuite());
        SUITES.put("operators", FeatureSuite.OPERATORS);
        SUITES.put("functions", FeatureSuite.FUNCTIONS);
        SUITES.put("load", new LoadSuite());
        SUITES.put("plan", new PlanSuite());
        SUITES.put("single-table", new SingleTableSuite());
        SUITES.put("java", new JavaSuite());
        SUITES.put("mechanisms", new MechanismsSuite());
        SUITES.put("live", new LiveSuite());
    }

    @Parameters(
            paramLabel = "SUITE",
            completionCandidates = SuiteNames.class,
            description = "Any of ${COMPLETION-CANDIDATES}. By default, all.")
    private List<String> suites = List.of();

    @Option(names = "--threads", paramLabel = "N", description = "Threads for each engine. By default, all cores.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--scale", paramLabel = "X", description = "Multiplies the size of the data. By default, 1.")
    private double scale = 1;

    @Option(names = "--only", paramLabel = "REGEX", description = "Runs the benchmarks whose names contain a match.")
    private Pattern only = Pattern.compile("");

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Where data is kept. By default, bench/target/data.")
    private Path dataDirectory = Path.of(System.getProperty("gatun.bench.data", "bench/target/data"));

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "How long each engine is timed on each benchmark. By default, 1.")
    private double seconds = 1;

    @Option(
            names = "--warm-up",
            paramLabel = "S",
            description = "The shortest warm-up. It lasts up to 8 times as long while the JIT is busy. By default, 1.")
    private double warmUp = 1;

    @Option(names = "--alone", description = "Runs Gatun without its peers, and so unchecked. For profiling.")
    private boolean alone;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // Read by picocli.
    private boolean help;

    @Spec
    private @Nullable CommandSpec spec;

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0 && arguments[0].equals("jmh")) {
            Jmh.run(
                    Arrays.copyOfRange(arguments, 1, arguments.length),
                    new Report(new CommandLine(new Main()).getOut()));
            return;
        }
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        CommandLine command = requireNonNull(spec).commandLine();
        if (!SUITES.keySet().containsAll(suites)) {
            throw new ParameterException(command, "The suites are " + SUITES.keySet() + ", not " + suites);
        }
        if (!(threads > 0 && scale > 0 && seconds >= 0 && warmUp >= 0)) {
            throw new ParameterException(command, "Threads and scale must be positive, and times not negative");
        }
        PrintWriter out = command.getOut();
        Report report = new Report(out);
        Stopwatch stopwatch = new Stopwatch(duration(warmUp), duration(seconds));
        Session session = new Session(threads, scale, only, alone, new DataFolder(dataDirectory), stopwatch, report);
        report.line("%s; %d threads, scale %s", Machine.describe(), threads, scale);
        for (String suite : suites.isEmpty() ? SUITES.keySet() : suites) {
            requireNonNull(SUITES.get(suite)).run(session);
        }
        if (report.isEmpty()) {
            throw new ParameterException(command, "No benchmark's name matches " + only);
        }
        return report.finish();
    }

    private static Duration duration(double seconds) {
        return Duration.ofNanos((long) (seconds * 1e9));
    }

    static final class SuiteNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return SUITES.keySet().iterator();
        }
    }
}
