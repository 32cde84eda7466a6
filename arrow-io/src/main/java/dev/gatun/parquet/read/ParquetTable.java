package dev.gatun.parquet.read;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.file.FileScan;
import dev.gatun.file.FileTable;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ScanRequest;
import dev.gatun.parquet.FileSchema;
import dev.gatun.parquet.Footer;
import dev.gatun.parquet.SchemaNode;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.type.Schema;
import dev.gatun.type.Value;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** A file's footer and what its schema means. */
final class ParquetTable implements FileTable {
    /** About how much larger a footer is as objects. */
    private static final int HEAP_PER_FOOTER_BYTE = 10;

    private final Footer footer;
    private final FileSchema columns;
    private final long rows;

    ParquetTable(Footer footer, FileSchema columns) {
        this.footer = footer;
        this.columns = columns;
        this.rows = footer.rows();
        for (RowGroup group : groups()) {
            if (group.columns.size() != columns.leafCount()) {
                throw Corrupt.data("the footer is corrupt: a row group has %d columns, and the schema %d"
                        .formatted(group.columns.size(), columns.leafCount()));
            }
        }
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        if (!(column(column) instanceof SchemaNode.Leaf leaf) || rows == 0) {
            return ColumnStatistics.unknown(rows);
        }
        Zones zones = zones(leaf);
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (RowGroup group : groups()) {
            Zone zone = zones.ofChunk(group);
            if (zone.hasValues()) {
                min = Math.min(min, number(zone.low(), Double.NEGATIVE_INFINITY));
                max = Math.max(max, number(zone.high(), Double.POSITIVE_INFINITY));
            }
        }
        return min <= max ? new ColumnStatistics(rows, 0, min, max, false) : ColumnStatistics.unknown(rows);
    }

    @Override
    public long heapBytes() {
        return FileTable.super.heapBytes() + (long) HEAP_PER_FOOTER_BYTE * footer.bytes();
    }

    @Override
    public FileScan scan(RangeReader file, ScanRequest request) {
        return new ParquetScan(this, file, request);
    }

    List<RowGroup> groups() {
        return footer.metadata().row_groups;
    }

    SchemaNode column(int index) {
        return columns.column(index);
    }

    Zones zones(SchemaNode.Leaf leaf) {
        return new Zones(footer.metadata(), leaf);
    }

    private static double number(@Nullable Value value, double otherwise) {
        return switch (value) {
            case Value.Integral integral -> integral.bits().doubleValue();
            case Value.Floating floating -> floating.number();
            case null, default -> otherwise;
        };
    }
}
