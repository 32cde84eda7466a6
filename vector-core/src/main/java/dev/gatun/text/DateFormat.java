package dev.gatun.text;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A format of {@code strftime} or {@code strptime}, compiled to a step for each literal byte and each code. */
public final class DateFormat {
    /** Marks a step that is a code's letter rather than a literal byte. */
    static final int CODE = 0x100;

    /** Marks a code that is written without leading zeros. */
    static final int UNPADDED = 0x200;

    public static final List<String> MONTHS = names(Month.values());

    /** From Monday. */
    public static final List<String> WEEKDAYS = names(DayOfWeek.values());

    static final int SHORT_NAME = 3;

    private static final String CODES = "aAbBdfgGHIjmMnpSuUVwWyYzZ";
    private static final String UNPADDED_CODES = "dHIjmMSy";
    private static final Map<Character, String> SHORTHANDS = Map.of(
            'c', "%Y-%m-%d %H:%M:%S", 'x', "%Y-%m-%d", 'F', "%Y-%m-%d", 'X', "%H:%M:%S", 'T', "%H:%M:%S", 'h', "%b");

    final int[] steps;

    /** The most bytes that it writes. No code writes more than the name of a zone. */
    final long longest;

    final @Nullable FixedLayout layout;

    private final String pattern;

    public DateFormat(String pattern) {
        this.pattern = pattern;
        if (pattern.isEmpty()) {
            throw invalid("is empty");
        }
        IntStream.Builder compiled = IntStream.builder();
        compile(pattern, compiled);
        steps = compiled.build().toArray();
        layout = FixedLayout.of(steps);
        longest = Arrays.stream(steps)
                .mapToLong(step -> step < CODE ? 1 : Scanner.LONGEST_ZONE_NAME)
                .sum();
    }

    public boolean has(char code) {
        return Arrays.stream(steps).anyMatch(step -> (step & ~UNPADDED) == (CODE | code));
    }

    GatunException invalid(String problem) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, "the format \"" + pattern + "\" " + problem);
    }

    private void compile(String text, IntStream.Builder compiled) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] != '%') {
                compiled.add(bytes[at] & 0xFF);
                continue;
            }
            boolean unpadded = at + 1 < bytes.length && bytes[at + 1] == '-';
            at += unpadded ? 2 : 1;
            if (at >= bytes.length) {
                throw invalid("ends in the middle of a code");
            }
            char code = bytes[at] < 0 ? '?' : (char) bytes[at];
            String shorthand = SHORTHANDS.get(code);
            if ((unpadded ? UNPADDED_CODES : CODES).indexOf(code) >= 0) {
                compiled.add(CODE | (unpadded ? UNPADDED : 0) | code);
            } else if (unpadded || (shorthand == null && code != '%')) {
                throw invalid("has the unknown code %" + (unpadded ? "-" : "") + code);
            } else if (shorthand == null) {
                compiled.add(code);
            } else {
                compile(shorthand, compiled);
            }
        }
    }

    private static List<String> names(Enum<?>[] constants) {
        return Stream.of(constants)
                .map(each -> each.name().charAt(0) + each.name().substring(1).toLowerCase(Locale.ROOT))
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DateFormat that && pattern.equals(that.pattern);
    }

    @Override
    public int hashCode() {
        return pattern.hashCode();
    }

    @Override
    public String toString() {
        return pattern;
    }
}
