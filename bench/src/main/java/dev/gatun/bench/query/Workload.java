package dev.gatun.bench.query;

import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import dev.gatun.bench.measure.Stopwatch.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Queries over some tables, which are timed on Gatun and its peers and make one table of the report. A ratio is the
 * faster peer's time over Gatun's.
 */
record Workload(String title, List<Table> tables, List<Query> queries, List<Goal> goals) {
    private static final String NAME = "%-28s %10s";
    private static final String TIMES = " | %9s %9s";
    private static final String RATIOS = " | %6s %6s";

    void run(Session session) throws Exception {
        List<Query> chosen = chosen(session);
        if (chosen.isEmpty()) {
            return;
        }
        List<Contender> contenders = new ArrayList<>();
        try {
            contenders.add(new GatunContender(session.threads()));
            String peers = "";
            if (!session.alone()) {
                boolean shared = tables.stream().allMatch(table -> table.form() == Table.Form.SHARED_FILE);
                peers = ", against DuckDB " + DuckDbContender.version()
                        + (shared ? " on the same files" : " on its own tables in memory");
                contenders.add(new DuckDbContender(session.threads(), DuckDbContender.Storage.PLAIN));
                if (!shared) {
                    contenders.add(new DuckDbContender(session.threads(), DuckDbContender.Storage.COMPRESSED));
                }
            }
            load(chosen, contenders);
            session.report().heading(title + peers);
            compare(chosen, contenders, session);
        } finally {
            contenders.forEach(Contender::close);
        }
    }

    List<Query> chosen(Session session) {
        return queries.stream().filter(query -> session.wants(query.name())).toList();
    }

    /** Gives each contender the tables and views that the chosen queries read. */
    void load(List<Query> chosen, List<Contender> contenders) throws IOException {
        for (Table table : tables) {
            if (chosen.stream().anyMatch(query -> query.reads(table))) {
                for (Contender contender : contenders) {
                    contender.load(table);
                }
            }
        }
        for (String view : chosen.stream()
                .flatMap(query -> query.views().stream())
                .distinct()
                .toList()) {
            for (Contender contender : contenders) {
                contender.execute(view);
            }
        }
    }

    private void compare(List<Query> chosen, List<Contender> contenders, Session session) throws Exception {
        Report report = session.report();
        printHeader(contenders, report);
        Map<String, Double> ratios = new HashMap<>();
        for (Query query : chosen) {
            try {
                measure(query, contenders, session).ifPresent(ratio -> ratios.put(query.name(), ratio));
            } catch (RuntimeException | IOException e) {
                report.fault(query.name(), e.toString());
            }
        }
        // A mean that left out the queries that failed would flatter.
        if (ratios.size() == chosen.size()) {
            report.line("answers agree; steady %s", Goal.Ratios.of(ratios.values()));
        }
        goals.forEach(goal -> goal.judge(ratios, report));
    }

    /** Prints the query's row, and gives its steady ratio if there are peers and they all agree with Gatun. */
    private static Optional<Double> measure(Query query, List<Contender> contenders, Session session) throws Exception {
        Set<Long> rowCounts = new HashSet<>();
        List<Timing> timings = session.stopwatch()
                .time(contenders.stream()
                        .<Stopwatch.Work>map(contender -> () -> rowCounts.add(contender.run(query, Contender::drain)))
                        .toList());
        if (contenders.size() > 1 && !agree(query, contenders, rowCounts, session.report())) {
            return Optional.empty();
        }
        StringBuilder row = new StringBuilder(NAME.formatted(query.name(), Collections.max(rowCounts)));
        timings.forEach(time -> row.append(TIMES.formatted(Report.millis(time.first()), Report.millis(time.steady()))));
        Optional<Double> steady = ratio(timings, Timing::steady);
        row.append(RATIOS.formatted(text(ratio(timings, Timing::first)), text(steady)));
        session.report().line("%s", row);
        return steady;
    }

    /** The answer that all give. If they differ even with their ties broken, that is reported. */
    static Optional<Answer> agreed(Query query, List<Contender> contenders, Report report) throws IOException {
        Contender.ResultConsumer<Answer> checksum = result -> Answer.of(result, query.order() != Query.Order.ANY);
        Answer ours = contenders.getFirst().run(query, checksum);
        for (Contender peer : contenders.subList(1, contenders.size())) {
            Answer theirs = peer.run(query, checksum);
            if (!theirs.agreesWith(ours)) {
                if (query.order() == Query.Order.TIED) {
                    return agreed(query.withoutTies(ours.columns()), contenders, report);
                }
                report.fault(query.name(), "answers differ. Gatun: " + ours + ". " + peer.name() + ": " + theirs);
                return Optional.empty();
            }
        }
        return Optional.of(ours);
    }

    /** Checksums cost more than some queries, so they are taken in a run of their own, on the code as it was timed. */
    private static boolean agree(Query query, List<Contender> contenders, Set<Long> rowCounts, Report report)
            throws IOException {
        Optional<Long> rows = agreed(query, contenders, report).map(Answer::rows);
        if (rows.isPresent() && !rowCounts.equals(Set.of(rows.get()))) {
            report.fault(query.name(), "timed runs gave " + rowCounts + " rows, not " + rows.get());
            return false;
        }
        return rows.isPresent();
    }

    private static void printHeader(List<Contender> contenders, Report report) {
        String names = contenders.stream()
                .map(contender -> " | %19s".formatted(contender.name()))
                .collect(Collectors.joining());
        report.line("%s%s | %13s", NAME.formatted("", ""), names, "ratio to best");
        report.line(
                "%s%s%s",
                NAME.formatted("query", "rows"),
                TIMES.formatted("first ms", "steady ms").repeat(contenders.size()),
                RATIOS.formatted("first", "steady"));
    }

    private static Optional<Double> ratio(List<Timing> timings, Function<Timing, Double> time) {
        return timings.stream()
                .skip(1)
                .map(peer -> time.apply(peer) / time.apply(timings.getFirst()))
                .min(Comparator.naturalOrder());
    }

    private static String text(Optional<Double> ratio) {
        return ratio.map(value -> String.format(Locale.ROOT, "%.2fx", value)).orElse("-");
    }
}
