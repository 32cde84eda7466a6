package dev.gatun.bench.corpus;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How many queries had each verdict. */
final class Tally {
    enum Verdict {
        /** Gatun gives SQLite's answer. */
        PASSED,
        /** It gives DuckDB's instead. */
        AGREED,
        BOTH_REFUSED,
        /** It gives an error where DuckDB answers. */
        REFUSED,
        WRONG;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private static final Pattern COUNT = Pattern.compile("(\\d+) ([a-z-]+)");

    private final Map<Verdict, Long> counts = new EnumMap<>(Verdict.class);

    /** The reverse of {@link #toString}. */
    static Tally parse(String text) {
        Tally tally = new Tally();
        for (Matcher count = COUNT.matcher(text); count.find(); ) {
            Verdict verdict =
                    Verdict.valueOf(count.group(2).toUpperCase(Locale.ROOT).replace('-', '_'));
            tally.counts.put(verdict, Long.valueOf(count.group(1)));
        }
        return tally;
    }

    void add(Verdict verdict) {
        counts.merge(verdict, 1L, Long::sum);
    }

    void add(Tally other) {
        other.counts.forEach((verdict, count) -> counts.merge(verdict, count, Long::sum));
    }

    long count(Verdict verdict) {
        return counts.getOrDefault(verdict, 0L);
    }

    long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    double percentRight() {
        return 100.0 * (total() - count(Verdict.REFUSED) - count(Verdict.WRONG)) / total();
    }

    @Override
    public String toString() {
        return Arrays.stream(Verdict.values())
                .map(verdict -> count(verdict) + " " + verdict)
                .collect(Collectors.joining(", "));
    }
}
