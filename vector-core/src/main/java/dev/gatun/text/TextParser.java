package dev.gatun.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.Lane;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;

/** Reads text as a flat type, as TRY_CAST does, except that a time's digits past its resolution are dropped. */
@FunctionalInterface
public interface TextParser {
    /** Stores the value in the row of {@code out}, or makes it null. A VARCHAR points into the text. */
    void parse(long text, int length, Output out);

    /** @param zone where an instant that names none is read */
    static TextParser of(Type type, Zone zone) {
        CastStep step = new CastStep(PrimitiveType.VARCHAR, type, true);
        return switch (type) {
            case NestedType _, OpaqueType _ ->
                throw new GatunException(ErrorCode.UNSUPPORTED, type + " cannot be read from text");
            case PrimitiveType.NULL -> (_, _, out) -> out.setNull();
            case PrimitiveType.VARCHAR -> (text, length, out) -> out.slice(text, length);
            case PrimitiveType.BLOB -> (text, length, out) -> BlobText.parse(step, text, length, out);
            case PrimitiveType.BOOLEAN ->
                (text, length, out) -> out.integer(NumberParser.toBoolean(step, text, length, out) ? 1 : 0);
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE ->
                (text, length, out) -> out.floating(NumberParser.toDouble(step, text, length, out));
            case PrimitiveType.DATE -> (text, length, out) -> out.integer(TimeParser.toDate(step, text, length, out));
            case PrimitiveType.INTERVAL -> (text, length, out) -> IntervalParser.toInterval(step, text, length, out);
            case DurationType it ->
                (text, length, out) ->
                        out.integer(TimeParser.toDuration(step, tick(it.resolution()), text, length, out));
            case TimeType time ->
                (text, length, out) -> out.integer(TimeParser.toTime(step, tick(time.resolution()), text, length, out));
            case TimestampType it ->
                (text, length, out) -> out.integer(
                        TimeParser.toTimestamp(step, it.isInstant(), zone, tick(it.resolution()), text, length, out));
            case PrimitiveType _, DecimalType _ -> exact(step, ExactRange.of(type), ExactTypes.scale(type));
        };
    }

    private static TextParser exact(CastStep step, ExactRange range, int scale) {
        return step.to().lane() == Lane.INT128
                ? (text, length, out) -> NumberParser.toWide(step, range, scale, text, length, out)
                : (text, length, out) -> out.integer(NumberParser.toLong(step, range, scale, text, length, out));
    }

    private static long tick(Resolution resolution) {
        return Ticks.NANOS_PER_SECOND / resolution.ticksPerSecond();
    }
}
