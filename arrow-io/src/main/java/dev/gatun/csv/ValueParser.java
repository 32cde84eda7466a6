package dev.gatun.csv;

import dev.gatun.column.Output;
import dev.gatun.csv.value.MomentText;
import dev.gatun.csv.value.NumberText;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Ticks;
import dev.gatun.text.TextParser;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Reads one column's values in any of their spellings. Only a declared type may change a value to fit. */
final class ValueParser {
    private final ColumnSpec spec;
    private final Type type;
    private final CsvOptions options;
    private final TextParser cast;
    private final NumberText number = new NumberText();
    private final MomentText moment = new MomentText();
    private final long plain;

    ValueParser(ColumnSpec spec, Type type, CsvOptions options, TextParser cast, Scratch scratch) {
        this.spec = spec;
        this.type = type;
        this.options = options;
        this.cast = cast;
        this.plain = scratch.allocate(number.plain.length).address();
    }

    /** Whether the value could be stored in the row of {@code out}. */
    boolean parse(long text, int length, Output out) {
        if (ExactTypes.isNumber(type)) {
            return parseNumber(text, length, out);
        }
        if (type == PrimitiveType.DATE || type instanceof TimestampType || type instanceof TimeType) {
            return options.readMoment(text, length, moment)
                    ? storeMoment(out)
                    : (spec.declared() || Kind.isInfinity(text, length, moment)) && cast(text, length, out);
        }
        return (spec.declared() || type != PrimitiveType.BOOLEAN || Kind.isBoolean(text, length, moment))
                && cast(text, length, out);
    }

    /** What would let a value be read that could not be. */
    String advice(long text, int length, String shown) {
        String asText = ColumnSpec.typesOption(spec.name(), PrimitiveType.VARCHAR);
        int point = spec.numbers().point();
        if (options.readMoment(text, length, moment) && moment.hasDate && !ExactTypes.isNumber(type)) {
            return moment.days(spec.order()) == Ticks.NONE
                    ? "dateformat, as in dateformat => '%d/%m/%Y', or " + asText
                    : ColumnSpec.typesOption(
                            spec.name(),
                            moment.hasOffset
                                    ? "TIMESTAMPTZ"
                                    : type == PrimitiveType.DATE ? "TIMESTAMP" : "TIMESTAMP_NS");
        }
        if (ExactTypes.isNumber(type) && number.read(text, length, point) && number.group == 0) {
            boolean asDouble = !number.isCode && !number.isInteger() && number.survives(number.toDouble());
            return asDouble ? ColumnSpec.typesOption(spec.name(), PrimitiveType.DOUBLE) : asText;
        }
        if (ExactTypes.isNumber(type) && (number.read(text, length, '.') || number.read(text, length, ','))) {
            return "decimal_separator and " + ColumnSpec.typesOption(spec.name(), PrimitiveType.DOUBLE) + ", or "
                    + asText;
        }
        return asText + " or nullstr => " + ColumnSpec.literal(shown);
    }

    private boolean parseNumber(long text, int length, Output out) {
        ColumnSpec.Numbers style = spec.numbers();
        if (!number.read(text, length, style.point()) || (number.group != 0 && !style.grouped())) {
            return spec.declared() && style.point() == '.' && cast(text, length, out);
        }
        if (type == PrimitiveType.DOUBLE) {
            double value = number.toDouble();
            out.floating(value);
            boolean printed = number.significant <= style.floatDigits()
                    && number.places > 0
                    && Math.abs(value) >= Double.MIN_NORMAL
                    && Double.isFinite(value);
            return spec.declared() || (!number.isCode && (printed || number.survives(value)));
        }
        MemorySegment.copy(number.plain, 0, Raw.segment(plain, number.size), ValueLayout.JAVA_BYTE, 0, number.size);
        return (spec.declared() || isExact()) && cast(plain, number.size, out);
    }

    private boolean isExact() {
        int scale = ExactTypes.scale(type);
        if (number.isCode || number.special) {
            return false;
        }
        // Among integers, 1.000 may be one or a thousand.
        boolean ambiguous = scale == 0 && number.places == 3 && !spec.numbers().grouped();
        return number.hasExponent
                ? number.toDecimal().stripTrailingZeros().scale() <= scale
                : number.neededPlaces <= scale && !ambiguous;
    }

    private boolean storeMoment(Output out) {
        long days = moment.hasDate ? moment.days(spec.order()) : 0;
        if (days == Ticks.NONE) {
            return false;
        }
        boolean lenient = spec.declared();
        return switch (type) {
            case TimeType(Resolution resolution) -> (lenient || !moment.hasDate) && storeTicks(0, resolution, out);
            case TimestampType it -> {
                long seconds = days * Ticks.SECONDS_PER_DAY;
                if (it.isInstant()) {
                    long local = seconds + moment.nanos / Ticks.NANOS_PER_SECOND;
                    seconds -= moment.hasOffset ? moment.offset : options.zone.offsetOfLocal(local);
                }
                yield moment.hasDate
                        && (lenient || it.isInstant() || !moment.hasOffset)
                        && storeTicks(seconds, it.resolution(), out);
            }
            default -> {
                out.integer(days);
                yield moment.hasDate && Ticks.fitsDate(days) && (lenient || (moment.nanos == 0 && !moment.hasOffset));
            }
        };
    }

    private boolean storeTicks(long seconds, Resolution resolution, Output out) {
        long tick = Ticks.NANOS_PER_SECOND / resolution.ticksPerSecond();
        long ticks = Ticks.combine(seconds, resolution.ticksPerSecond(), moment.nanos / tick);
        out.integer(ticks);
        return ticks != Ticks.NONE && (spec.declared() || moment.nanos % tick == 0);
    }

    private boolean cast(long text, int length, Output out) {
        cast.parse(text, length, out);
        return !out.isNull();
    }
}
