package dev.gatun.explain;

import dev.gatun.estimate.Estimator;
import dev.gatun.profile.Meter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes the steps under a {@link Step#root} as an indented tree. */
public final class Explain {
    private static final String FIGURES = "%13s %13s %11s %9s  ";

    private final Labels labels = new Labels();
    private final Estimator estimator = new Estimator();
    private final List<String> lines = new ArrayList<>();
    private final boolean measured;

    private Explain(boolean measured) {
        this.measured = measured;
    }

    public static List<String> plan(Step root) {
        return new Explain(false).write(root);
    }

    /** With what each step did, once the query has run. */
    public static List<String> analysis(Step root, Duration elapsed) {
        Explain explain = new Explain(true);
        explain.lines.add(FIGURES.formatted("rows", "estimate", "time", "memory") + "step");
        explain.write(root).add("Ran in " + time(elapsed) + ". A step's time is the sum over its threads.");
        return explain.lines;
    }

    private List<String> write(Step root) {
        root.inputs.forEach(step -> write(step, 0));
        return lines;
    }

    private void write(Step step, int depth) {
        String text = "  ".repeat(depth) + step.label.apply(labels);
        lines.add(measured ? figures(step) + text + remarks(step.meter()) : text);
        for (Step input : step.inputs) {
            write(input, depth + 1);
        }
    }

    private String figures(Step step) {
        Meter meter = step.meter();
        return FIGURES.formatted(
                count(meter.rows()),
                step.plan == null ? "" : count(Math.round(estimator.rows(step.plan))),
                time(meter.time()),
                size(meter.peakBytes()));
    }

    private static String remarks(Meter meter) {
        String note = meter.note().isEmpty() ? "" : " " + meter.note();
        return note
                + meter.traffic()
                        .map(traffic -> " [rings %d, batches %d, stalls %d full and %d empty, wake-ups %d]"
                                .formatted(
                                        traffic.rings(),
                                        traffic.batches(),
                                        traffic.producerStalls(),
                                        traffic.consumerStalls(),
                                        traffic.wakeUps()))
                        .orElse("");
    }

    private static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String time(Duration time) {
        return String.format(Locale.ROOT, "%.2f ms", time.toNanos() / 1e6);
    }

    private static String size(long bytes) {
        return bytes < 1_000_000
                ? Math.ceilDiv(bytes, 1000) + " KB"
                : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }
}
