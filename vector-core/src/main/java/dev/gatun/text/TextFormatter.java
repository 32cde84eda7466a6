package dev.gatun.text;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Zone;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.List;

/** Writes the values of a flat type as a cast to VARCHAR does. */
@FunctionalInterface
public interface TextFormatter {
    /** Gives {@code out} the text of a row that is not null, of a column in lane form. */
    void format(FlatColumn column, int row, Output out);

    /** The selected rows as a VARCHAR column. */
    default FlatColumn format(FlatColumn column, Selection rows, Scratch scratch) {
        Output out = new Output(FlatColumn.allocate(PrimitiveType.VARCHAR, column.size(), scratch), scratch);
        Selection valid = rows.and(column.validity(), scratch);
        long list = valid.rows();
        for (int index = 0; index < valid.count(); index++) {
            int row = Selection.row(list, index);
            out.moveTo(row);
            format(column, row, out);
        }
        return out.finish(column.validity(), List.of(column.strings()));
    }

    /** A value that is not null, in UTC, for messages. */
    static String text(Value value) {
        try (MemoryPool pool = new MemoryPool(Long.MAX_VALUE);
                Scratch scratch = new Scratch(pool)) {
            FlatColumn column = Values.toColumn(value.type(), List.of(value), scratch);
            FlatColumn text =
                    of(value.type(), Zone.of(ZoneOffset.UTC)).format(column, Selection.all(1, scratch), scratch);
            return new String(Views.toArray(text.address()), StandardCharsets.UTF_8);
        }
    }

    static TextFormatter of(Type type, Zone zone) {
        return switch (type) {
            case NestedType _, OpaqueType _ ->
                throw new GatunException(ErrorCode.UNSUPPORTED, type + " cannot be written as text");
            case PrimitiveType.NULL -> (_, _, out) -> out.setNull();
            case PrimitiveType.VARCHAR ->
                (in, row, out) -> out.slice(Views.bytes(in.address(row)), Views.length(in.address(row)));
            case PrimitiveType.BLOB ->
                (in, row, out) -> BlobText.format(Views.bytes(in.address(row)), Views.length(in.address(row)), out);
            case PrimitiveType.BOOLEAN -> (in, row, out) -> NumberFormatter.ofBit(Bits.get(in.address(), row), out);
            case PrimitiveType.FLOAT -> (in, row, out) -> NumberFormatter.ofFloat(Raw.getFloat(in.address(row)), out);
            case PrimitiveType.DOUBLE ->
                (in, row, out) -> NumberFormatter.ofDouble(Raw.getDouble(in.address(row)), out);
            case PrimitiveType.DATE -> (in, row, out) -> TimeFormatter.ofDate(Raw.getInt(in.address(row)), out);
            case PrimitiveType.INTERVAL -> (in, row, out) -> TimeFormatter.ofInterval(high(in, row), low(in, row), out);
            case TimeType time -> span(time.resolution());
            case DurationType duration -> span(duration.resolution());
            case TimestampType it ->
                (in, row, out) -> TimeFormatter.ofTimestamp(
                        it.isInstant(), zone, it.resolution().ticksPerSecond(), low(in, row), out);
            case PrimitiveType _, DecimalType _ -> exact(type);
        };
    }

    private static TextFormatter span(Resolution resolution) {
        return (in, row, out) -> TimeFormatter.ofTime(resolution.ticksPerSecond(), low(in, row), out);
    }

    private static TextFormatter exact(Type type) {
        int scale = ExactTypes.scale(type);
        int digits = scale + Math.min(ExactTypes.wholeDigits(type), 1);
        return switch (type.lane()) {
            case INT -> (in, row, out) -> NumberFormatter.ofInt(scale, digits, Raw.getInt(in.address(row)), out);
            case LONG -> (in, row, out) -> NumberFormatter.ofLong(scale, digits, low(in, row), out);
            default -> (in, row, out) -> NumberFormatter.ofWide(scale, digits, high(in, row), low(in, row), out);
        };
    }

    private static long low(FlatColumn column, int row) {
        return Raw.getLong(column.address(row));
    }

    private static long high(FlatColumn column, int row) {
        return Raw.getLong(column.address(row) + Long.BYTES);
    }
}
