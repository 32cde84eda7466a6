package dev.gatun.bench.jmh;

import static java.util.Objects.requireNonNull;

import dev.gatun.bench.measure.Machine;
import dev.gatun.bench.measure.Report;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs JMH with its own options, and ends with the ratio of each of the engine's forms to its best rival. */
public final class Jmh {
    /** The names of the benchmark methods that run the engine's code. The others of a class are their rivals. */
    private static final Set<String> ENGINE_FORMS = Set.of("simd", "engine");

    private Jmh() {}

    public static void run(String[] arguments, Report report)
            throws CommandLineOptionException, RunnerException, IOException {
        CommandLineOptions options = new CommandLineOptions(arguments);
        if (options.shouldHelp()
                || options.shouldList()
                || options.shouldListWithParams()
                || options.shouldListProfilers()
                || options.shouldListResultFormats()) {
            Main.main(arguments);
            return;
        }
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .parent(options)
                        .shouldFailOnError(true)
                        .build())
                .run();
        report.heading(Machine.describe());
        results.stream()
                .filter(result -> result.getParams().getMode() == Mode.AverageTime)
                .collect(Collectors.groupingBy(Jmh::job, LinkedHashMap::new, Collectors.toList()))
                .forEach((job, forms) -> compare(job, forms, report));
    }

    private static void compare(String job, List<RunResult> forms, Report report) {
        Map<Boolean, List<RunResult>> sides = forms.stream()
                .sorted(Comparator.comparingDouble(Jmh::time))
                .collect(Collectors.partitioningBy(form -> ENGINE_FORMS.contains(method(form))));
        List<RunResult> ours = requireNonNull(sides.get(true));
        List<RunResult> rivals = requireNonNull(sides.get(false));
        if (ours.isEmpty() || rivals.isEmpty()) {
            return;
        }
        double ratio = time(rivals.getFirst()) / time(ours.getFirst());
        String goal = job.startsWith(RangeFilterBenchmark.class.getSimpleName())
                ? "; goal %dx: %s"
                        .formatted(RangeFilterBenchmark.GOAL, Report.verdict(ratio >= RangeFilterBenchmark.GOAL))
                : "";
        report.line("%-56s %8.2fx %s%s", job, ratio, method(rivals.getFirst()), goal);
    }

    /** The class and its parameters. */
    private static String job(RunResult result) {
        String name = result.getParams().getBenchmark();
        return name.substring(Jmh.class.getPackageName().length() + 1, name.lastIndexOf('.'))
                + result.getParams().getParamsKeys().stream()
                        .map(key -> " " + key + "=" + result.getParams().getParam(key))
                        .collect(Collectors.joining());
    }

    private static String method(RunResult result) {
        String name = result.getParams().getBenchmark();
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static double time(RunResult result) {
        return result.getPrimaryResult().getScore();
    }
}
