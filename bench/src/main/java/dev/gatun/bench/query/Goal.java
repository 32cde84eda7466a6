package dev.gatun.bench.query;

import dev.gatun.bench.measure.Report;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The ratios that some queries are to reach: their geometric mean, and the least of them. */
record Goal(String title, List<Query> queries, double geomean, double least) {
    record Ratios(double geomean, double least) {
        static Ratios of(Collection<Double> ratios) {
            DoubleSummaryStatistics logs =
                    ratios.stream().mapToDouble(Math::log).summaryStatistics();
            return new Ratios(Math.exp(logs.getAverage()), Math.exp(logs.getMin()));
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "geomean %.2fx, least %.2fx", geomean, least);
        }
    }

    /** Prints the verdict, if every one of its queries has a ratio under its name. */
    void judge(Map<String, Double> ratios, Report report) {
        List<String> names = queries.stream().map(Query::name).toList();
        if (ratios.keySet().containsAll(names)) {
            Ratios reached = Ratios.of(names.stream().map(ratios::get).toList());
            boolean met = reached.geomean() >= geomean && reached.least() >= least;
            String floor = least > 0 ? ", none under " + least + "x" : "";
            report.line("%s: %s; goal %sx%s: %s", title, reached, geomean, floor, Report.verdict(met));
        }
    }
}
