package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Values;
import dev.gatun.parquet.LeafType;
import dev.gatun.parquet.SchemaNode;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Reads the statistics of one flat column, and leaves out those that cannot be trusted. */
final class Zones {
    private final SchemaNode.Leaf leaf;
    private final LeafType type;
    private final boolean isOrdered;

    Zones(FileMetaData file, SchemaNode.Leaf leaf) {
        this.leaf = leaf;
        this.type = leaf.values();
        boolean unknownOrder = file.isSetColumn_orders()
                && (leaf.index() >= file.column_orders.size()
                        || !file.column_orders.get(leaf.index()).isSet());
        // Before it took Arrow's name and version, this writer compared such decimals wrongly.
        boolean misordered = type.form() == LeafType.Form.DECIMAL_BYTES
                && file.isSetCreated_by()
                && file.created_by.startsWith("parquet-cpp version");
        this.isOrdered = !unknownOrder && !misordered;
    }

    Zone ofChunk(RowGroup group) {
        ColumnChunk chunk = group.columns.get(leaf.index());
        if (!chunk.isSetMeta_data() || !chunk.meta_data.isSetStatistics()) {
            return Zone.UNKNOWN;
        }
        Statistics stated = requireNonNull(chunk.meta_data.statistics);
        // The old fields were compared as signed, whatever the type.
        boolean old = !stated.isSetMin_value() && !stated.isSetMax_value() && ordersAsSigned();
        long nulls = stated.isSetNull_count() ? stated.null_count : -1;
        ByteBuffer min = old ? stated.min : stated.min_value;
        ByteBuffer max = old ? stated.max : stated.max_value;
        boolean hasValues = nulls != group.num_rows || min != null || leaf.definition() == 0;
        return zone(min, max, nulls, hasValues, stated.isSetNan_count() ? stated.nan_count : -1);
    }

    /** @param rows how many the page has */
    Zone ofPage(ColumnIndex index, int page, long rows) {
        long nulls = count(index.null_counts, page);
        if (index.null_pages.get(page)) {
            // Writers that keep no statistics for a column have marked all its pages so.
            return nulls == rows ? new Zone(null, null, true, false, false) : Zone.UNKNOWN;
        }
        return zone(index.min_values.get(page), index.max_values.get(page), nulls, true, count(index.nan_counts, page));
    }

    private static long count(@Nullable List<Long> counts, int page) {
        return counts != null && page < counts.size() ? counts.get(page) : -1;
    }

    private Zone zone(@Nullable ByteBuffer min, @Nullable ByteBuffer max, long nulls, boolean hasValues, long nans) {
        Value low = value(min);
        Value high = value(max);
        boolean floating = type.form() == LeafType.Form.FLOATING || type.form() == LeafType.Form.FLOAT16;
        // One NaN may have spoiled the comparisons that made the other end.
        boolean spoiled = Zone.isNaN(low) || Zone.isNaN(high) || Zone.isLess(high, low);
        boolean hasNulls = type.form() == LeafType.Form.NONE || (nulls != 0 && leaf.definition() > 0);
        return new Zone(spoiled ? null : low, spoiled ? null : high, hasNulls, hasValues, floating && nans != 0);
    }

    private boolean ordersAsSigned() {
        return switch (type.form()) {
            case BOOLEAN, SIGNED, FLOATING -> true;
            default -> false;
        };
    }

    private @Nullable Value value(@Nullable ByteBuffer stored) {
        if (stored == null || !isOrdered) {
            return null;
        }
        byte[] bytes = new byte[stored.remaining()];
        stored.get(stored.position(), bytes);
        if (type.form() != LeafType.Form.BYTES && !type.isVariable() && bytes.length != Math.max(1, type.width())) {
            return null;
        }
        ByteBuffer little = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Type meant = type.type();
        boolean wide = bytes.length == Long.BYTES;
        return switch (type.form()) {
            case BOOLEAN -> Value.of(meant, bytes[0] & 1);
            case SIGNED -> Value.of(meant, wide ? little.getLong() : little.getInt());
            case UNSIGNED ->
                new Value.Integral(
                        meant,
                        Values.toBigInteger(0, wide ? little.getLong() : Integer.toUnsignedLong(little.getInt())));
            case FLOATING -> new Value.Floating(meant, wide ? little.getDouble() : little.getFloat());
            case FLOAT16 -> new Value.Floating(meant, Float.float16ToFloat(little.getShort()));
            case BYTES -> new Value.Bytes(meant, bytes);
            case DECIMAL_BYTES -> bytes.length == 0 ? null : new Value.Integral(meant, new BigInteger(bytes));
            case UUID -> Value.of(new UUID(little.order(ByteOrder.BIG_ENDIAN).getLong(), little.getLong()).toString());
            case INT96, INTERVAL, NONE -> null;
        };
    }
}
