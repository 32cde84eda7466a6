package dev.gatun.dataset;

import dev.gatun.text.TextTypes;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a column's name and value are spelt in a folder's name, as in {@code city=New%20York}. */
public final class Hive {
    /** In a dataset's top folder: a line of {@code column=TYPE} for each column whose values do not show its type. */
    public static final String TYPES = "_partition_types";

    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Set<Type> INFERRED = Set.of(PrimitiveType.BIGINT, PrimitiveType.DATE, TimestampType.TIMESTAMP);

    private Hive() {}

    public static String folder(String column, @Nullable String value) {
        if (value == null) {
            return escape(column, column.startsWith(".")) + "=" + NULL;
        }
        return escape(column, column.startsWith(".")) + "=" + escape(value, isNull(value));
    }

    /** The type that a value suggests. Only a number's or a date's own spelling counts, so that 00501 is text. */
    public static Type typeOf(String value) {
        Type type = TextTypes.infer(value);
        return INFERRED.contains(type) ? type : PrimitiveType.VARCHAR;
    }

    /** Nothing for NULL, which Hive, Spark and pyarrow spell one way and older DuckDB another. */
    static Optional<String> value(String escaped) {
        return isNull(escaped) ? Optional.empty() : Optional.of(unescape(escaped));
    }

    /** A percent sign that starts no escape, or none of UTF-8, stands for itself. */
    static String unescape(String escaped) {
        return ESCAPES.matcher(escaped).replaceAll(run -> {
            byte[] bytes = HexFormat.of().withPrefix("%").parseHex(run.group());
            String text = new String(bytes, StandardCharsets.UTF_8);
            boolean valid = Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8));
            return Matcher.quoteReplacement(valid ? text : run.group());
        });
    }

    private static boolean isNull(String escaped) {
        return escaped.equals(NULL) || escaped.equals("NULL");
    }

    private static String escape(String text, boolean firstToo) {
        StringBuilder escaped = new StringBuilder();
        for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
            boolean plain = unit > 0 && (Character.isLetterOrDigit(unit) || "-_.~".indexOf(unit) >= 0);
            if (plain && !(firstToo && escaped.isEmpty())) {
                escaped.append((char) unit);
            } else {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits(unit));
            }
        }
        return escaped.toString();
    }
}
