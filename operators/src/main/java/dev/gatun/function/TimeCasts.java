package dev.gatun.function;

import dev.gatun.expression.Expression;
import dev.gatun.function.cast.TimeConversions;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.type.DurationType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/** Builds casts among dates, times, timestamps, durations and intervals. */
public final class TimeCasts {
    private static final Class<?> OWNER = TimeConversions.class;

    private TimeCasts() {}

    /** Null if there is no such cast. */
    static @Nullable Expression convert(Expression operand, CastChain chain, Zone zone) {
        Type source = operand.type();
        Type target = chain.target();
        if (source.equals(target)) {
            return operand;
        }
        return switch (source) {
            case PrimitiveType _
            when source == PrimitiveType.DATE && target instanceof TimestampType it -> {
                Type local = new TimestampType(it.resolution(), null);
                yield shift(
                        chain.checked(operand, local, OWNER, "dateToTimestamp", perDay(it)), it.zone(), chain, zone);
            }
            case TimestampType it -> fromTimestamp(operand, it, chain, zone);
            case TimeType _ when target instanceof TimeType -> rescale(operand, target, chain);
            case DurationType _ when target instanceof DurationType -> rescale(operand, target, chain);
            case DurationType _
            when target == PrimitiveType.INTERVAL ->
                chain.checked(operand, target, OWNER, "durationToInterval", nanosPerTick(source));
            case PrimitiveType _
            when source == PrimitiveType.INTERVAL && target instanceof DurationType ->
                chain.checked(operand, target, OWNER, "intervalToDuration", Divisor.of(nanosPerTick(target)));
            default -> null;
        };
    }

    /** A timestamp as an instant with the given label, or with none as a wall-clock reading in {@code zone}. */
    public static Expression shift(Expression timestamp, @Nullable String label, CastChain chain, Zone zone) {
        TimestampType source = (TimestampType) timestamp.type();
        TimestampType result = new TimestampType(source.resolution(), label);
        return source.isInstant() == result.isInstant() || zone.isUtc()
                ? CastChain.retype(timestamp, result)
                : chain.checked(
                        timestamp, result, OWNER, "shift", zone, source.isInstant(), Divisor.of(perSecond(source)));
    }

    /** A timestamp in microseconds, never later than it was: rounding could carry into the next day or year. */
    public static Expression inMicroseconds(Expression timestamp) {
        TimestampType source = (TimestampType) timestamp.type();
        Type result = new TimestampType(Resolution.MICROSECOND, source.zone());
        CastChain chain = new CastChain(result, false);
        return source.resolution() == Resolution.NANOSECOND
                ? chain.total(timestamp, result, OWNER, "floor", Divisor.of(Ticks.NANOS_PER_MICRO))
                : rescale(timestamp, result, chain);
    }

    public static long perSecond(Type type) {
        return switch (type) {
            case TimeType time -> time.resolution().ticksPerSecond();
            case TimestampType timestamp -> timestamp.resolution().ticksPerSecond();
            case DurationType duration -> duration.resolution().ticksPerSecond();
            default -> throw new IllegalArgumentException(type + " is not counted in ticks");
        };
    }

    public static long perDay(Type type) {
        return perSecond(type) * Ticks.SECONDS_PER_DAY;
    }

    public static long nanosPerTick(Type type) {
        return Ticks.NANOS_PER_SECOND / perSecond(type);
    }

    private static @Nullable Expression fromTimestamp(
            Expression operand, TimestampType source, CastChain chain, Zone zone) {
        Type target = chain.target();
        return switch (target) {
            case TimestampType it -> rescale(shift(operand, it.zone(), chain, zone), target, chain);
            case PrimitiveType.DATE ->
                perSecond(source) >= Ticks.MICROS_PER_SECOND
                        ? chain.total(
                                shift(operand, null, chain, zone), target, OWNER, "dateOf", Divisor.of(perDay(source)))
                        : chain.checked(
                                shift(operand, null, chain, zone),
                                target,
                                OWNER,
                                "checkedDateOf",
                                Divisor.of(perDay(source)));
            case TimeType _ -> {
                Type time = new TimeType(source.resolution());
                Expression local = shift(operand, null, chain, zone);
                yield rescale(chain.checked(local, time, OWNER, "timeOf", Divisor.of(perDay(source))), target, chain);
            }
            default -> null;
        };
    }

    private static Expression rescale(Expression operand, Type result, CastChain chain) {
        long from = perSecond(operand.type());
        long to = perSecond(result);
        boolean endless = result instanceof TimestampType;
        if (from == to) {
            return CastChain.retype(operand, result);
        }
        return to > from
                ? chain.checked(operand, result, OWNER, "refine", endless, to / from)
                : chain.total(operand, result, OWNER, "coarsen", endless, Divisor.of(from / to));
    }
}
