package dev.gatun.function.text;

import dev.gatun.scalar.Int128;
import dev.gatun.type.DecimalType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Writes a finite double that is not negative as C's {@code printf} does: its exact value, with halves to even. */
final class FloatDigits {
    private static final int USUAL_PRECISION = 6;
    private static final double ALL_HALVES_EXACT = 0x1p52;

    private static final double LEAST_PLAIN = 1e-4;

    private FloatDigits() {}

    static void write(Placeholder place, double value, TextBuilder to) {
        int precision = place.precision() == Placeholder.NONE ? USUAL_PRECISION : place.precision();
        char type = Character.toLowerCase(place.type());
        if (type == 'f') {
            fixed(value, precision, place.alternate(), to);
            return;
        }
        int digits = type == 'e' ? precision + 1 : Math.max(precision, 1);
        if (type == 'g' && !place.alternate() && writePlain(value, digits, to)) {
            return;
        }
        BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
        int exponent = rounded.precision() - rounded.scale() - 1;
        boolean plain = type != 'e' && exponent >= -4 && exponent < digits;
        BigDecimal shown = plain
                ? rounded.setScale(digits - 1 - exponent)
                : rounded.movePointLeft(exponent).setScale(digits - 1);
        boolean trimmed = !place.alternate() && (type == 'g' || (type == 0 && plain && exponent < 0));
        String text = (trimmed ? shown.stripTrailingZeros() : shown).toPlainString();
        if (!text.contains(".")) {
            text += type == 0 && plain ? ".0" : place.alternate() ? "." : "";
        }
        to.append(text);
        if (!plain) {
            to.append(Character.isUpperCase(place.type()) ? "E" : "e").append(exponent < 0 ? "-" : "+");
            to.appendDigits(exponent, 2);
        }
    }

    /** The usual case of {@code %g}, unless the value is near an edge or needs an exponent. */
    private static boolean writePlain(double value, int digits, TextBuilder to) {
        int places = digits - 1 - (int) Math.floor(Math.log10(Math.max(value, LEAST_PLAIN)));
        if (value < LEAST_PLAIN || places < 0 || Math.max(digits, places) > DecimalType.MAX_LONG_PRECISION) {
            return false;
        }
        long units = units(value, places);
        if (units <= Int128.powerOfTen(digits - 1) || units >= Int128.powerOfTen(digits)) {
            return false;
        }
        for (; places > 0 && units % 10 == 0; places--) {
            units /= 10;
        }
        append(units, places, to);
        return true;
    }

    private static void fixed(double value, int places, boolean withPoint, TextBuilder to) {
        long units = places <= DecimalType.MAX_LONG_PRECISION ? units(value, places) : -1;
        if (units < 0) {
            to.append(new BigDecimal(value)
                    .setScale(places, RoundingMode.HALF_EVEN)
                    .toPlainString());
        } else {
            append(units, places, to);
        }
        to.append(places == 0 && withPoint ? "." : "");
    }

    /** The value rounded, in units of its last place; or -1 if a double's product cannot tell. */
    private static long units(double value, int places) {
        double scaled = value * Int128.powerOfTen(places);
        // A product that comes out as a half may have been rounded to it.
        return scaled >= ALL_HALVES_EXACT || scaled - Math.floor(scaled) == 0.5 ? -1 : Math.round(scaled);
    }

    private static void append(long units, int places, TextBuilder to) {
        long scale = Int128.powerOfTen(places);
        to.appendDigits(units / scale, 1);
        if (places > 0) {
            to.append(".").appendDigits(units % scale, places);
        }
    }
}
