package dev.gatun.csv.value;

import dev.gatun.file.Options;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The value of {@code dateformat} or {@code timestampformat}, in the codes of C's strptime.
 *
 * @param pattern each character stands for one byte
 */
public record DatePattern(String pattern) {
    private static final String CODES = "YymdebBhaAHIMSfgnpz%";

    /** Those that the options give. */
    public static List<DatePattern> of(Options options) {
        return Stream.of("dateformat", "timestampformat")
                .flatMap(name -> options.text(name).stream()
                        .map(text -> of(text).orElseThrow(() ->
                                options.invalid("a pattern such as '%d/%m/%Y', with the codes " + CODES, name))))
                .toList();
    }

    /** Nothing if it has a code that is not known. */
    private static Optional<DatePattern> of(String text) {
        String bytes = new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        String pattern = bytes.replace("%-", "%").replace("%F", "%Y-%m-%d").replace("%T", "%H:%M:%S");
        boolean valid = !pattern.replaceAll("%[" + CODES + "]", "").contains("%");
        return valid && pattern.contains("%") ? Optional.of(new DatePattern(pattern)) : Optional.empty();
    }

    /** What it implies for dates that are spelled a little differently. */
    public DateOrder order() {
        int day = Math.max(pattern.indexOf("%d"), pattern.indexOf("%e"));
        int month = pattern.indexOf("%m");
        if (day < 0 || month < 0 || pattern.regionMatches(true, 0, "%Y", 0, 2)) {
            return DateOrder.UNKNOWN;
        }
        return day < month ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    /** Whether the text matches. Leaves its value in {@code in}. */
    public boolean read(long text, int length, MomentText in) {
        in.reset(text, length);
        // Year, month, day, hours, half of the day, minutes, seconds, nanoseconds, and what is only checked.
        int[] parts = {1900, 1, 1, 0, -1, 0, 0, 0, 0};
        boolean timed = false;
        for (int at = 0; at < pattern.length(); at++) {
            char literal = pattern.charAt(at);
            char code = literal == '%' ? pattern.charAt(++at) : '%';
            int found = switch (code) {
                case 'Y' -> in.number(4, 4);
                case 'y' -> MomentText.fullYear(in.number(2, 2));
                case 'm', 'd', 'e', 'H', 'I', 'M', 'S' -> in.number(1, 2);
                case 'b', 'B', 'h' -> orMissing(in.name(MomentText.MONTHS));
                case 'a', 'A' -> orMissing(in.name(MomentText.WEEKDAYS));
                case 'f', 'g', 'n' -> (int) in.fraction();
                case 'p' -> in.half();
                case 'z' -> in.readOffset() ? 0 : -1;
                default -> in.take(literal < 0x80 ? Character.toLowerCase(literal) : literal) ? 0 : -1;
            };
            if (found < 0) {
                return false;
            }
            parts[partOf(code)] = found;
            in.hasDate |= "YymdebBh".indexOf(code) >= 0;
            timed |= "HIMS".indexOf(code) >= 0;
        }
        in.year = parts[0];
        in.month = parts[1];
        in.day = parts[2];
        return in.atEnd() && (!timed || in.setTime(parts[3], parts[4], parts[5], parts[6], parts[7]));
    }

    private static int partOf(char code) {
        return switch (code) {
            case 'Y', 'y' -> 0;
            case 'm', 'b', 'B', 'h' -> 1;
            case 'd', 'e' -> 2;
            case 'H', 'I' -> 3;
            case 'p' -> 4;
            case 'M' -> 5;
            case 'S' -> 6;
            case 'f', 'g', 'n' -> 7;
            default -> 8;
        };
    }

    private static int orMissing(int place) {
        return place == 0 ? -1 : place;
    }
}
