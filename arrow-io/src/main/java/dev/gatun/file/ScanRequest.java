package dev.gatun.file;

import dev.gatun.scan.ValueRange;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.Supplier;

/**
 * What to read of one file.
 *
 * @param columns positions in the file's own schema. May be empty, to count rows
 * @param types of those columns: their own, unless the format {@linkplain ReadFormat#isText is text}
 * @param rowNumbers whether {@link Split#firstRow} will be asked
 */
public record ScanRequest(
        List<Integer> columns, List<Type> types, List<Filter> filters, boolean rowNumbers, ScanContext context) {
    /**
     * As {@link dev.gatun.scan.ScanFilter}: rows outside the range may be left out, and need not be.
     *
     * @param column a position among the request's columns
     * @param range in the requested type. It may tighten from one call to the next
     */
    public record Filter(int column, Supplier<ValueRange> range) {}
}
