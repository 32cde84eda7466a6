package dev.gatun.function;

import dev.gatun.expression.Expression;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Zone;
import dev.gatun.text.BlobText;
import dev.gatun.text.IntervalParser;
import dev.gatun.text.NumberFormatter;
import dev.gatun.text.NumberParser;
import dev.gatun.text.TimeFormatter;
import dev.gatun.text.TimeParser;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/** Builds casts to and from VARCHAR. Each gives null if there is no such cast. */
final class TextCasts {
    private TextCasts() {}

    static @Nullable Expression toText(Expression operand, CastChain chain, Zone zone) {
        Type text = PrimitiveType.VARCHAR;
        Type source = operand.type();
        return switch (source) {
            case NestedType _, OpaqueType _ -> null;
            case PrimitiveType.BLOB -> chain.total(operand, text, BlobText.class, "format");
            case PrimitiveType.DATE -> chain.total(operand, text, TimeFormatter.class, "ofDate");
            case PrimitiveType.INTERVAL -> chain.total(operand, text, TimeFormatter.class, "ofInterval");
            case TimeType _, DurationType _ ->
                chain.total(operand, text, TimeFormatter.class, "ofTime", TimeCasts.perSecond(source));
            case TimestampType it ->
                chain.total(
                        operand,
                        text,
                        TimeFormatter.class,
                        "ofTimestamp",
                        it.isInstant(),
                        zone,
                        TimeCasts.perSecond(it));
            case PrimitiveType.BOOLEAN, PrimitiveType.FLOAT, PrimitiveType.DOUBLE ->
                chain.total(operand, text, NumberFormatter.class, "of" + CastChain.laneName(source));
            case PrimitiveType _, DecimalType _ -> {
                int scale = ExactTypes.scale(source);
                int fewestDigits = scale + Math.min(ExactTypes.wholeDigits(source), 1);
                yield chain.total(
                        operand, text, NumberFormatter.class, "of" + CastChain.laneName(source), scale, fewestDigits);
            }
        };
    }

    static @Nullable Expression fromText(Expression operand, CastChain chain, Zone zone) {
        Type target = chain.target();
        return switch (target) {
            case NestedType _, OpaqueType _ -> null;
            case PrimitiveType.NULL -> null;
            case PrimitiveType.BLOB -> chain.checked(operand, target, BlobText.class, "parse");
            case PrimitiveType.BOOLEAN -> chain.checked(operand, target, NumberParser.class, "toBoolean");
            case PrimitiveType.DATE -> chain.checked(operand, target, TimeParser.class, "toDate");
            case PrimitiveType.INTERVAL -> toInterval(operand, chain);
            case DurationType _ -> TimeCasts.convert(toInterval(operand, chain), chain, zone);
            case TimeType(Resolution resolution) -> {
                Type read = new TimeType(toRead(resolution));
                yield TimeCasts.convert(
                        chain.checked(operand, read, TimeParser.class, "toTime", TimeCasts.nanosPerTick(read)),
                        chain,
                        zone);
            }
            case TimestampType it -> {
                Type read = new TimestampType(toRead(it.resolution()), it.zone());
                long tick = TimeCasts.nanosPerTick(read);
                yield TimeCasts.convert(
                        chain.checked(operand, read, TimeParser.class, "toTimestamp", it.isInstant(), zone, tick),
                        chain,
                        zone);
            }
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE ->
                chain.checked(operand, target, NumberParser.class, "to" + CastChain.laneName(target));
            case PrimitiveType _, DecimalType _ ->
                chain.checked(
                        operand,
                        target,
                        NumberParser.class,
                        "to" + CastChain.laneName(target),
                        ExactRange.of(target),
                        ExactTypes.scale(target));
        };
    }

    private static Expression toInterval(Expression text, CastChain chain) {
        return chain.checked(text, PrimitiveType.INTERVAL, IntervalParser.class, "toInterval");
    }

    /** Digits past the microsecond are dropped, and then a coarser type rounds. */
    private static Resolution toRead(Resolution wanted) {
        return wanted == Resolution.NANOSECOND ? wanted : Resolution.MICROSECOND;
    }
}
