package dev.gatun.bench.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.MathContext;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What an engine made of a query. */
sealed interface Reply {
    record Refusal(String message) implements Reply {}

    /** A fault inside the engine, which is wrong whatever the query. */
    record Crash(String message) implements Reply {}

    record Rows(List<@Nullable Object[]> rows) implements Reply {
        private static final MathContext COMPARED_DIGITS = new MathContext(12);
        private static final String HASHED = " values hashing to ";

        /** Whether these are SQLite's values, once they are written as the query's header asks. */
        boolean areExpectedBy(CorpusFiles.Entry query) {
            String types = query.header().split(" ", -1)[1];
            if (!rows.isEmpty() && rows.getFirst().length != types.length()) {
                return false;
            }
            List<String> values = values(query, (value, column) -> written(value, types.charAt(column)));
            List<String> expected = query.expected();
            boolean hashed = expected.size() == 1 && expected.getFirst().contains(HASHED);
            return hashed ? expected.getFirst().equals(values.size() + HASHED + md5(values)) : expected.equals(values);
        }

        /** Unlike the corpus's own form, this one keeps fractions. */
        List<String> exactValues(CorpusFiles.Entry query) {
            return values(query, (value, _) -> exact(value));
        }

        private List<String> values(CorpusFiles.Entry query, BiFunction<Object, Integer, String> writer) {
            List<String[]> texts = new ArrayList<>();
            for (@Nullable Object[] row : rows) {
                String[] text = new String[row.length];
                for (int column = 0; column < row.length; column++) {
                    Object value = row[column];
                    text[column] = value == null ? "NULL" : writer.apply(value, column);
                }
                texts.add(text);
            }
            if (query.header().contains("rowsort")) {
                texts.sort(Arrays::compare);
            }
            List<String> values = new ArrayList<>();
            texts.forEach(text -> Collections.addAll(values, text));
            if (query.header().contains("valuesort")) {
                Collections.sort(values);
            }
            return values;
        }

        private static String written(Object value, char type) {
            return switch (value) {
                case Number number when !Double.isFinite(number.doubleValue()) -> number.toString();
                case Number number when type == 'I' -> Long.toString(number.longValue());
                case Number number when type == 'R' -> String.format(Locale.ROOT, "%.3f", number.doubleValue());
                default -> value.equals("") ? "(empty)" : value.toString();
            };
        }

        private static String exact(Object value) {
            if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
                return value.toString();
            }
            BigDecimal decimal = number instanceof Double || number instanceof Float
                    ? new BigDecimal(number.doubleValue(), COMPARED_DIGITS)
                    : new BigDecimal(number.toString());
            return decimal.stripTrailingZeros().toPlainString();
        }

        private static String md5(List<String> values) {
            try {
                byte[] text = (String.join("\n", values) + "\n").getBytes(UTF_8);
                return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text));
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
