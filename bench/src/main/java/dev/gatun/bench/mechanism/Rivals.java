package dev.gatun.bench.mechanism;

import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch.Timing;
import dev.gatun.bench.measure.Stopwatch.Work;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Ways of doing one job, of which the first is the engine's own. Every run of each must give the same number. */
final class Rivals {
    /** Does the job, and sums up its result in a number. */
    @FunctionalInterface
    interface Job {
        long run() throws Exception;
    }

    private final Session session;
    private final String name;
    private final List<String> labels = new ArrayList<>();
    private final List<Work> works = new ArrayList<>();
    private final Set<Long> answers = new HashSet<>();
    private List<Timing> timings = List.of();

    Rivals(Session session, String name) {
        this.session = session;
        this.name = name;
    }

    /** Returns the rival's number, for {@link #ratio}. */
    int add(String label, Job job) {
        return add(label, () -> {}, job);
    }

    /** @param preparation comes before each run, and is not timed */
    int add(String label, Work preparation, Job job) {
        labels.add(label);
        works.add(new Work() {
            @Override
            public void prepare() throws Exception {
                preparation.run();
            }

            @Override
            public void run() throws Exception {
                answers.add(job.run());
            }
        });
        return works.size() - 1;
    }

    /** Times them and prints the times. Returns whether there are ratios to give. */
    boolean race(String description) throws Exception {
        Report report = session.report();
        report.heading(name + ": " + description);
        timings = session.stopwatch().time(session.alone() ? works.subList(0, 1) : works);
        report.line("%-50s %9s %9s", "", "first ms", "steady ms");
        for (int rival = 0; rival < timings.size(); rival++) {
            Timing time = timings.get(rival);
            report.line("%-50s %9s %9s", labels.get(rival), Report.millis(time.first()), Report.millis(time.steady()));
        }
        if (answers.size() > 1) {
            report.fault(name, "answers differ: " + answers);
        }
        return answers.size() == 1 && !session.alone();
    }

    /** How many times as fast the first is as the fastest of {@code others}. */
    double ratio(int... others) {
        double best = IntStream.of(others)
                .mapToDouble(rival -> timings.get(rival).steady())
                .min()
                .orElseThrow();
        return best / timings.getFirst().steady();
    }
}
