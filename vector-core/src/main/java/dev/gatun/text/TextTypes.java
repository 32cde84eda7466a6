package dev.gatun.text;

import dev.gatun.scalar.Days;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a type from text in its usual machine form, such that the type holds the value without loss. */
public final class TextTypes {
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,37}");
    private static final Pattern TIME = Pattern.compile("(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.(\\d{1,9}))?)?");
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)([T ]" + TIME + "(Z| ?UTC| ?[+-]\\d\\d(?::?[0-5]\\d){0,2})?)?");
    private static final int MICROSECOND_DIGITS = 6;

    private TextTypes() {}

    /** BIGINT or DECIMAL(38,0) for an integer with no plus sign or leading zero; otherwise as {@link #temporal}. */
    public static Type infer(String text) {
        if (!INTEGER.matcher(text).matches()) {
            return temporal(text);
        }
        return new BigInteger(text).bitLength() < Long.SIZE ? PrimitiveType.BIGINT : DecimalType.WIDEST_INTEGER;
    }

    /** The type of an ISO 8601 date, time or timestamp, or VARCHAR. */
    public static Type temporal(String text) {
        Matcher time = TIME.matcher(text);
        if (time.matches()) {
            return new TimeType(resolution(time.group(1)));
        }
        Matcher moment = MOMENT.matcher(text);
        if (!moment.matches() || !isDate(number(moment, 1), number(moment, 2), number(moment, 3))) {
            return PrimitiveType.VARCHAR;
        }
        return moment.group(4) == null
                ? PrimitiveType.DATE
                : new TimestampType(resolution(moment.group(5)), moment.group(6) == null ? null : "UTC");
    }

    /** The date or time type that reads the texts of both, or VARCHAR. */
    public static Type uniteTemporal(Type first, Type second) {
        if (first.equals(second) || (first instanceof TimestampType && second == PrimitiveType.DATE)) {
            return first;
        }
        return switch (second) {
            case TimestampType _ when first == PrimitiveType.DATE -> second;
            case TimestampType it
            when first instanceof TimestampType other ->
                new TimestampType(
                        finer(it.resolution(), other.resolution()), it.isInstant() ? it.zone() : other.zone());
            case TimeType it
            when first instanceof TimeType other -> new TimeType(finer(it.resolution(), other.resolution()));
            default -> PrimitiveType.VARCHAR;
        };
    }

    public static boolean isDate(int year, int month, int day) {
        return month >= 1 && month <= 12 && day >= 1 && day <= Days.inMonth(year, month);
    }

    private static Resolution finer(Resolution first, Resolution second) {
        return first.compareTo(second) > 0 ? first : second;
    }

    private static Resolution resolution(@Nullable String fraction) {
        boolean fine =
                fraction != null && fraction.chars().skip(MICROSECOND_DIGITS).anyMatch(digit -> digit != '0');
        return fine ? Resolution.NANOSECOND : Resolution.MICROSECOND;
    }

    private static int number(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }
}
