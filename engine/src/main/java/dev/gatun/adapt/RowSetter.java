package dev.gatun.adapt;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.extend.JavaTable;
import dev.gatun.host.Codec;
import dev.gatun.host.RowBatcher;
import dev.gatun.host.UserCode;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a {@link JavaTable} sets values through. It writes to native memory, so it refuses any use outside a batch. */
final class RowSetter implements JavaTable.Row {
    private static final int UNWANTED = -1;

    private final Schema schema;

    /** For each column, the codec of the class that it was last given. */
    private final Codec[] codecs;

    private final int[] places;

    /** For a column of integers, its greatest value; otherwise 0. */
    private final long[] limits;

    private @Nullable RowBatcher batch;
    private @Nullable Thread owner;
    private boolean flushed;

    RowSetter(Schema schema, List<Codec> codecs, List<Integer> wanted) {
        this.schema = schema;
        this.codecs = codecs.toArray(Codec[]::new);
        this.places = IntStream.range(0, schema.size()).map(wanted::indexOf).toArray();
        this.limits = schema.types().stream().mapToLong(RowSetter::limit).toArray();
    }

    void open(RowBatcher next) {
        batch = next;
        owner = Thread.currentThread();
        flushed = false;
    }

    void shut() {
        batch = null;
        owner = null;
    }

    boolean isFlushed() {
        return flushed;
    }

    @Override
    public JavaTable.Row set(int column, @Nullable Object value) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return set(column, ((Number) value).longValue());
        }
        if (value instanceof Double || value instanceof Float) {
            return set(column, ((Number) value).doubleValue());
        }
        RowBatcher rows = batchFor(column);
        if (places[column] != UNWANTED) {
            if (value == null) {
                rows.setDefined(places[column], false);
            } else {
                setObject(rows, column, value);
            }
        }
        return this;
    }

    @Override
    public JavaTable.Row set(int column, long value) {
        RowBatcher rows = batchFor(column);
        if (places[column] == UNWANTED) {
            return this;
        }
        long limit = limits[column];
        if (limit > 0 && value <= limit && value >= ~limit) {
            rows.setInteger(places[column], value);
        } else if (codecs[column].type() instanceof DecimalType) {
            setObject(rows, column, BigDecimal.valueOf(value));
        } else if (isFloating(column) && value != Long.MAX_VALUE && (long) (double) value == value) {
            set(column, (double) value);
        } else {
            throw misfit(column, value);
        }
        return this;
    }

    @Override
    public JavaTable.Row set(int column, double value) {
        RowBatcher rows = batchFor(column);
        if (places[column] != UNWANTED) {
            if (!isFloating(column)
                    || (codecs[column].type() == PrimitiveType.FLOAT && Double.compare((float) value, value) != 0)) {
                throw misfit(column, value);
            }
            rows.setFloating(places[column], value);
        }
        return this;
    }

    @Override
    public void flush() {
        flushed = true;
    }

    private void setObject(RowBatcher rows, int column, Object value) {
        try {
            if (!codecs[column].javaClass().isInstance(value)) {
                Class<?> given = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
                codecs[column] = JavaTypes.codec(given, codecs[column].type());
            }
            rows.set(places[column], codecs[column], value);
        } catch (GatunException failure) {
            throw UserCode.failure("column \"" + schema.field(column).name() + "\"", failure);
        }
    }

    private RowBatcher batchFor(int column) {
        // Racy, but no other thread can ever read itself here.
        if (!Thread.currentThread().equals(owner)) {
            throw new GatunException(ErrorCode.CLOSED, "a row can be set only during next(), and on its thread");
        }
        if (column < 0 || column >= places.length) {
            throw new GatunException(
                    ErrorCode.NOT_FOUND, "there is no column " + column + ": they go from 0 to " + (places.length - 1));
        }
        return requireNonNull(batch);
    }

    private boolean isFloating(int column) {
        return codecs[column].type() == PrimitiveType.DOUBLE || codecs[column].type() == PrimitiveType.FLOAT;
    }

    private GatunException misfit(int column, Object value) {
        return new GatunException(
                ErrorCode.CONVERSION, value + " does not fit column " + schema.field(column) + " exactly");
    }

    private static long limit(Type type) {
        return switch (type) {
            case PrimitiveType.TINYINT -> Byte.MAX_VALUE;
            case PrimitiveType.SMALLINT -> Short.MAX_VALUE;
            case PrimitiveType.INTEGER -> Integer.MAX_VALUE;
            case PrimitiveType.BIGINT -> Long.MAX_VALUE;
            default -> 0;
        };
    }
}
