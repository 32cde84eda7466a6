package dev.gatun.csv.value;

import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * The value of {@code dateformat} or {@code timestampformat}, in the codes of C's strptime.
 *
 * @param pattern each character stands for one byte
 */
public record DatePattern(String pattern) {
    public static final String CODES = "YymdebBhaAHIMSfgnpz%";

    /** Nothing if it has a code that is not known. */
    public static Optional<DatePattern> of(String text) {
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
        in.year = 1900;
        in.month = 1;
        in.day = 1;
        int hours = 0;
        int half = -1;
        int minutes = 0;
        int seconds = 0;
        long fraction = 0;
        boolean timed = false;
        for (int at = 0; at < pattern.length(); at++) {
            char literal = pattern.charAt(at);
            char code = literal == '%' ? pattern.charAt(++at) : '%';
            long found = switch (code) {
                case 'Y' -> in.year = in.number(4, 4);
                case 'y' -> in.year = in.number(2, 2);
                case 'm' -> in.month = in.number(1, 2);
                case 'd', 'e' -> in.day = in.number(1, 2);
                case 'b', 'B', 'h' -> (in.month = in.name(MomentText.MONTHS)) - 1;
                case 'a', 'A' -> in.name(MomentText.WEEKDAYS) - 1;
                case 'H', 'I' -> hours = in.number(1, 2);
                case 'M' -> minutes = in.number(1, 2);
                case 'S' -> seconds = in.number(1, 2);
                case 'f', 'g', 'n' -> fraction = in.fraction();
                case 'p' -> half = in.half();
                case 'z' -> in.readOffset() ? 0 : -1;
                default -> in.take(literal < 0x80 ? Character.toLowerCase(literal) : literal) ? 0 : -1;
            };
            if (found < 0) {
                return false;
            }
            if (code == 'y') {
                in.setShortYear(in.year);
                in.shortYear = false;
            }
            in.hasDate |= "YymdebBh".indexOf(code) >= 0;
            timed |= "HIMS".indexOf(code) >= 0;
        }
        return in.atEnd() && (!timed || in.setTime(hours, half, minutes, seconds, fraction));
    }
}
