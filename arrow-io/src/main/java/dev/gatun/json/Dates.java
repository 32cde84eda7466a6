package dev.gatun.json;

import dev.gatun.csv.value.DatePattern;
import dev.gatun.csv.value.MomentText;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Ticks;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;

/** Strings that spell a date otherwise than ISO 8601 does. For one thread. */
final class Dates {
    private static final int LONGEST = 64;

    private final List<DatePattern> patterns;
    private final MomentText moment = new MomentText();
    private final long copy;

    Dates(List<DatePattern> patterns, Scratch scratch) {
        this.patterns = patterns;
        this.copy = scratch.allocate(3 * LONGEST).address();
    }

    /** In ISO 8601 if it matches one of the user's patterns, and otherwise as it is. */
    String inIso(String text) {
        for (DatePattern pattern : patterns) {
            long days = pattern.read(copy, load(text), moment) && moment.hasDate
                    ? moment.days(pattern.order())
                    : Ticks.NONE;
            if (days != Ticks.NONE) {
                LocalDateTime time = LocalDate.ofEpochDay(days).atStartOfDay().plusNanos(moment.nanos);
                return moment.hasOffset
                        ? time.minusSeconds(moment.offset) + "Z"
                        : (moment.hasTime ? time : time.toLocalDate()).toString();
            }
        }
        return text;
    }

    /** In any spelling that people use. */
    boolean looksLikeOne(String text) {
        return moment.read(copy, load(text)) && moment.hasDate;
    }

    /** The length of the copy, which is empty for a text that is too long for a date. */
    private int load(String text) {
        byte[] bytes = (text.length() > LONGEST ? "" : text).getBytes(StandardCharsets.UTF_8);
        Raw.putBytes(copy, bytes);
        return bytes.length;
    }
}
