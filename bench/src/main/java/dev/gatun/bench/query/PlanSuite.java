package dev.gatun.bench.query;

import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch;
import dev.gatun.bench.measure.Suite;
import java.util.ArrayList;
import java.util.List;

/** The time from the text of each TPC-H query to its optimized plan, by EXPLAIN, which uses no cached plan. */
public final class PlanSuite implements Suite {
    private static final double GOAL_MILLIS = 2;

    @Override
    public void run(Session session) throws Exception {
        Workload tpch = TpchSuite.LOADED.workload(session);
        List<Query> chosen = tpch.chosen(session);
        if (chosen.isEmpty()) {
            return;
        }
        Report report = session.report();
        try (GatunContender gatun = new GatunContender(session.threads())) {
            tpch.load(chosen, List.of(gatun));
            report.heading("plan: parse, resolve, optimize and print the plan, on loaded tables");
            report.line("%-8s %9s %9s", "query", "first ms", "steady ms");
            List<Double> times = new ArrayList<>();
            for (Query query : chosen) {
                try {
                    Stopwatch.Work plan = () -> gatun.execute("EXPLAIN " + query.sql());
                    Stopwatch.Timing time =
                            session.stopwatch().time(List.of(plan)).getFirst();
                    report.line(
                            "%-8s %9s %9s", query.name(), Report.millis(time.first()), Report.millis(time.steady()));
                    times.add(time.steady());
                } catch (RuntimeException e) {
                    report.fault(query.name(), e.toString());
                }
            }
            if (times.size() == tpch.queries().size()) {
                double median = Stopwatch.median(times);
                report.line(
                        "median %s ms; goal under %s ms: %s",
                        Report.millis(median), GOAL_MILLIS, Report.verdict(median < GOAL_MILLIS));
            }
        }
    }
}
