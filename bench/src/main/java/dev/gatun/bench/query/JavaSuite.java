package dev.gatun.bench.query;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Stopwatch.Timing;
import dev.gatun.bench.measure.Stopwatch.Work;
import dev.gatun.bench.measure.Suite;
import dev.gatun.extend.JavaAggregate;
import dev.gatun.extend.JavaFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.LongBinaryOperator;

/** Java functions and aggregates against the built-in ones that do the same, over a loaded table. */
public final class JavaSuite implements Suite {
    private static final int ROWS = 10_000_000;
    private static final double GOAL = 1.5;

    /** @param query has {@code F} in place of the function's name */
    private record Case(String builtIn, String query, boolean hasGoal) {}

    private static final List<Case> CASES = List.of(
            new Case("abs", "SELECT max(F(n)) FROM t", true),
            new Case("bit_count", "SELECT max(F(n)) FROM t", true),
            new Case("xor", "SELECT max(F(n, 12345)) FROM t WHERE k < 500", false),
            new Case("sqrt", "SELECT max(F(x)) FROM t", false),
            new Case("upper", "SELECT max(F(s)) FROM t", false),
            new Case("bit_xor", "SELECT F(n) FROM t", false),
            new Case("bit_or", "SELECT k, F(n) FROM t GROUP BY k ORDER BY k", false));

    /** The bits that are set in any value, or in an odd number of them. */
    public static final class Bits implements JavaAggregate<Bits, Long> {
        private final boolean odd;
        private long bits;

        Bits(boolean odd) {
            this.odd = odd;
        }

        public void add(long value) {
            bits = odd ? bits ^ value : bits | value;
        }

        @Override
        public void merge(Bits other) {
            add(other.bits);
        }

        @Override
        public Long result() {
            return bits;
        }
    }

    @Override
    public void run(Session session) throws Exception {
        List<Case> chosen =
                CASES.stream().filter(each -> session.wants(name(each))).toList();
        if (chosen.isEmpty()) {
            return;
        }
        Report report = session.report();
        try (Gatun db = Gatun.builder().threads(session.threads()).open()) {
            prepare(db, session.scaled(ROWS));
            report.heading("java: functions and aggregates in Java, against the built-in ones");
            report.line("%-16s %11s %9s %7s", "function", "built-in ms", "Java ms", "cost");
            for (Case each : chosen) {
                DataFrame builtIn = db.sql(each.query.replace("F(", each.builtIn + "("));
                DataFrame java = db.sql(each.query.replace("F(", name(each) + "("));
                if (!text(java).equals(text(builtIn))) {
                    report.fault(name(each), "its answer is not the built-in function's");
                    continue;
                }
                List<Timing> times = session.stopwatch().time(List.<Work>of(builtIn::execute, java::execute));
                double cost = times.getLast().steady() / times.getFirst().steady();
                report.line(
                        "%-16s %11s %9s %6.2fx  %s",
                        name(each),
                        Report.millis(times.getFirst().steady()),
                        Report.millis(times.getLast().steady()),
                        cost,
                        each.hasGoal ? "goal at most " + GOAL + "x: " + Report.verdict(cost <= GOAL) : "");
            }
        }
    }

    private static void prepare(Gatun db, int rows) {
        long[] numbers = new SplittableRandom(1)
                .longs(rows, -Long.MAX_VALUE, Long.MAX_VALUE)
                .toArray();
        db.register("numbers", db.readArrays("n", numbers));
        db.sql(
                "CREATE TABLE t AS SELECT n, abs(n % 1000) AS k, abs(n)::DOUBLE AS x, 'row ' || n % 1000000000 AS s FROM numbers");
        db.unregister("numbers");
        db.registerFunction("java_abs", JavaFunction.ofLong(Math::absExact));
        db.registerFunction("java_bit_count", JavaFunction.ofLong(Long::bitCount));
        db.registerFunction("java_xor", JavaFunction.of(LongBinaryOperator.class, (left, right) -> left ^ right));
        db.registerFunction("java_sqrt", JavaFunction.of(Math::sqrt));
        db.registerFunction("java_upper", JavaFunction.of((String text) -> text.toUpperCase(Locale.ROOT)));
        db.registerAggregate("java_bit_xor", () -> new Bits(true));
        db.registerAggregate("java_bit_or", () -> new Bits(false));
    }

    private static String name(Case each) {
        return "java_" + each.builtIn;
    }

    private static List<String> text(DataFrame query) {
        List<String> values = new ArrayList<>();
        try (RowCursor row = query.textCursor()) {
            while (row.next()) {
                values.add(String.valueOf(row.getString(row.schema().size() - 1)));
            }
        }
        return values;
    }
}
