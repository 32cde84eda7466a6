package dev.gatun.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What an engine made of a query. */
sealed interface Outcome {
    /** A value could not be computed. Other errors are no outcome, but fail the test. */
    record Failure(String message) implements Outcome {}

    /** @param rows values as text, and null for NULL */
    record Answer(List<String> types, List<String[]> rows) implements Outcome {
        private static final double TOLERANCE = 1e-10;
        private static final Pattern INTERVAL_PART =
                Pattern.compile("(-?\\d+) (year|month|day)|(-?)(\\d+):(\\d+):([\\d.]+)");
        private static final Map<String, Integer> DAYS = Map.of("year", 360, "month", 30, "day", 1);

        void assertMatches(Answer expected, Relation query) {
            assertThat(commonTypes()).as("types").isEqualTo(expected.commonTypes());
            assertThat(rows.size()).as("rows").isEqualTo(expected.rows.size());
            List<Term> columns = query.columns();
            List<String[]> ours = canonical(columns);
            List<String[]> theirs = expected.canonical(columns);
            List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
            if (!query.ordered()) {
                compare(ours, theirs, query.sortedBy(), columns);
                Comparator<String[]> order = (_, _) -> 0;
                for (int column : all) {
                    if (columns.get(column).match() != Term.Match.CLOSE) {
                        order = order.thenComparing(
                                row -> row[column], Comparator.nullsFirst(Comparator.naturalOrder()));
                    }
                }
                ours.sort(order);
                theirs.sort(order);
            }
            compare(ours, theirs, all, columns);
        }

        /** DuckDB has HUGEINT for DECIMAL(38,0), no DURATION, and fewer units. */
        private List<String> commonTypes() {
            return types.stream()
                    .map(type -> type.replace("HUGEINT", "DECIMAL(38,0)")
                            .replace(" WITH TIME ZONE", "TZ")
                            .replace("\"NULL\"", "NULL")
                            .replaceAll("^DURATION.*", "INTERVAL")
                            .replaceAll("^(TIME|TIMESTAMPTZ)_M?S$", "$1"))
                    .toList();
        }

        private List<String[]> canonical(List<Term> columns) {
            List<String[]> result = new ArrayList<>();
            for (String[] row : rows) {
                String[] values = new String[row.length];
                Arrays.setAll(
                        values,
                        column -> row[column] == null
                                ? null
                                : canonical(row[column], types.get(column), columns.get(column)));
                result.add(values);
            }
            return result;
        }

        private static String canonical(String text, String type, Term column) {
            boolean identical = column.match() == Term.Match.IDENTICAL;
            return switch (column.kind()) {
                case FLOAT -> {
                    String number = text.replace("nan", "NaN").replace("inf", "Infinity");
                    double value = type.equals("FLOAT") ? Float.parseFloat(number) : Double.parseDouble(number);
                    yield String.valueOf(identical ? value : value + 0.0);
                }
                case INTERVAL -> identical ? text : micros(text) + " microseconds";
                default -> text;
            };
        }

        private static long micros(String interval) {
            long micros = 0;
            for (Matcher part = INTERVAL_PART.matcher(interval); part.find(); ) {
                if (part.group(1) != null) {
                    micros += Long.parseLong(part.group(1)) * DAYS.get(part.group(2)) * 86_400_000_000L;
                } else {
                    long minutes = 60 * Long.parseLong(part.group(4)) + Long.parseLong(part.group(5));
                    long time = minutes * 60_000_000 + Math.round(1e6 * Double.parseDouble(part.group(6)));
                    micros += part.group(3).isEmpty() ? time : -time;
                }
            }
            return micros;
        }

        private static void compare(
                List<String[]> ours, List<String[]> theirs, List<Integer> positions, List<Term> columns) {
            for (int row = 0; row < ours.size(); row++) {
                for (int column : positions) {
                    String our = ours.get(row)[column];
                    String their = theirs.get(row)[column];
                    if (!Objects.equals(our, their)
                            && !(columns.get(column).match() == Term.Match.CLOSE && close(our, their))) {
                        fail(
                                "row %d of %d differs in %s%nGatun:  %s%nDuckDB: %s",
                                row,
                                ours.size(),
                                columns.get(column).sql(),
                                Arrays.toString(ours.get(row)),
                                Arrays.toString(theirs.get(row)));
                    }
                }
            }
        }

        private static boolean close(String our, String their) {
            if (our == null || their == null) {
                return false;
            }
            double expected = Double.parseDouble(their);
            return Double.isFinite(expected)
                    && Math.abs(Double.parseDouble(our) - expected) <= TOLERANCE * Math.abs(expected);
        }
    }
}
