package dev.gatun.bench.measure;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints each figure as it comes, and remembers which answers were wrong. */
public final class Report {
    private final PrintWriter out;
    private final List<String> faults = new ArrayList<>();
    private boolean empty = true;

    public Report(PrintWriter out) {
        this.out = out;
    }

    public void heading(String title) {
        empty = false;
        line("%n%s", title);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
    public void line(String format, Object... values) {
        out.println(String.format(Locale.ROOT, format, values).stripTrailing());
        out.flush();
    }

    /** Records a wrong answer or a failure, which makes the run fail. */
    public void fault(String benchmark, String cause) {
        faults.add(benchmark);
        line("FAILED %s: %s", benchmark, cause);
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Returns the exit status. */
    public int finish() {
        if (faults.isEmpty()) {
            return 0;
        }
        line("%nFAILED: %s", String.join(", ", faults));
        return 1;
    }

    /** A time in milliseconds, to at least three digits. */
    public static String millis(double time) {
        return String.format(Locale.ROOT, time < 1 ? "%.3f" : time < 10 ? "%.2f" : "%.1f", time);
    }

    public static String verdict(boolean met) {
        return met ? "met" : "MISSED";
    }
}
