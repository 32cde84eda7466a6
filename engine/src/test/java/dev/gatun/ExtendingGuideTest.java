package dev.gatun;

import static dev.gatun.Expressions.call;
import static dev.gatun.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.export.Rows;
import dev.gatun.extend.JavaAggregate;
import dev.gatun.extend.JavaFunction;
import dev.gatun.extend.JavaTable;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.security.MessageDigest;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/extending.md, and checks that the page shows this very code. */
class ExtendingGuideTest extends EngineFixture {
    static final class Spread implements JavaAggregate<Spread, Double> {
        private double least = Double.POSITIVE_INFINITY;
        private double most = Double.NEGATIVE_INFINITY;

        public void add(double value) {
            least = Math.min(least, value);
            most = Math.max(most, value);
        }

        @Override
        public void merge(Spread other) {
            add(other.least);
            add(other.most);
        }

        @Override
        public Double result() {
            return most - least;
        }
    }

    static final class Squares implements JavaTable {
        @Override
        public Schema schema() {
            return Schema.of(new Field("n", PrimitiveType.INTEGER), new Field("square", PrimitiveType.BIGINT));
        }

        @Override
        public Rows scan(List<Integer> columns, List<Filter> filters) {
            int last = Integer.MAX_VALUE;
            for (Filter filter : filters) {
                if (filter.column() == 0 && filter.high() instanceof Integer high) {
                    last = Math.min(last, high);
                }
            }
            PrimitiveIterator.OfInt numbers = IntStream.rangeClosed(1, last).iterator();
            return row -> {
                if (!numbers.hasNext()) {
                    return false;
                }
                long n = numbers.nextInt();
                row.set(0, n).set(1, n * n);
                return true;
            };
        }
    }

    @Test
    void theFunctionExample() {
        db.registerFunction("twice", JavaFunction.ofLong(n -> 2 * n).pure());
        db.registerFunction("hypotenuse", JavaFunction.of(Math::hypot).pure());
        db.registerFunction(
                "shout",
                JavaFunction.of((String text) -> text + "!"),
                JavaFunction.of((String text, Integer times) -> text + "!".repeat(times)));

        DataFrame bySql = db.sql("SELECT twice(21), hypotenuse(3, 4), shout('hey', 2)");
        DataFrame byFrame = db.sql("SELECT 'ho' AS word").select(call("shout", col("word")));

        assertThat(rows(bySql)).containsExactly("42|5.0|hey!!");
        assertThat(rows(byFrame)).containsExactly("ho!");
    }

    @Test
    void theStateExample() {
        db.registerFunction(
                "fingerprint",
                JavaFunction.perWorker(() -> {
                            MessageDigest digest = MessageDigest.getInstance("SHA-512");
                            return JavaFunction.of((byte[] bytes) -> digest.digest(bytes));
                        })
                        .pure());

        assertThat(rows(db.sql("SELECT left(hex(fingerprint('abc')), 8)"))).containsExactly("DDAF35A1");
    }

    @Test
    void theAggregateExample() {
        db.registerAggregate("spread", Spread::new);
        DataFrame grouped = db.sql("SELECT spread(n) FROM range(10) t(n) GROUP BY n % 2");
        DataFrame moving = db.sql("SELECT spread(n * n) OVER (ORDER BY n ROWS 1 PRECEDING) FROM range(4) t(n)");

        assertThat(rows(grouped)).containsExactly("8.0", "8.0");
        assertThat(rows(moving)).containsExactly("0.0", "1.0", "3.0", "5.0");
    }

    @Test
    void theTableExample() {
        StringWriter printed = new StringWriter();
        PrintWriter out = new PrintWriter(printed);
        record Trip(String zone, double fare) {}
        db.register("trips", db.readRecords(Trip.class, List.of(new Trip("a", 11), new Trip("b", 30))));
        db.register("tips", db.readArrays("zone", new String[] {"a", "b"}, "tip", new double[] {1, 2.5}));

        DataFrame paid = db.sql("SELECT zone, fare + tip AS fare FROM trips JOIN tips USING (zone) ORDER BY zone");
        try (Stream<Trip> rows = paid.toStream(Trip.class)) {
            rows.forEach(out::println);
        }

        assertThat(printed.toString().lines()).containsExactly("Trip[zone=a, fare=12.0]", "Trip[zone=b, fare=32.5]");
    }

    @Test
    void theSourceExample() {
        db.register("squares", db.read(new Squares()));
        assertThat(rows(db.sql("SELECT square FROM squares WHERE n < 4"))).containsExactly("1", "4", "9");
        assertThat(rows(db.sql("SELECT square FROM squares JOIN (VALUES (3), (7)) t(n) USING (n)")))
                .containsExactly("9", "49");
    }

    @Test
    void thePageShowsTheseExamples() throws IOException {
        ApiGuideTest.assertShows("extending.md", 6, getClass());
    }
}
