package dev.gatun.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** Checks one chunk's statistics and page index against its values, as parquet-java reads and orders those. */
final class StatisticsCheck {
    private static final int LONGEST_BOUND = 64;

    private final byte[] file;
    private final ColumnChunk chunk;
    private final PrimitiveType type;
    private final Comparator<Object> order;

    private StatisticsCheck(byte[] file, ColumnChunk chunk, PrimitiveType type) {
        this.file = file;
        this.chunk = chunk;
        this.type = type;
        this.order = type.comparator();
    }

    static FileMetaData footer(Path path) throws IOException {
        byte[] file = Files.readAllBytes(path);
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        return Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - length, length));
    }

    static void check(Path path) throws IOException {
        byte[] file = Files.readAllBytes(path);
        try (ParquetFileReader reader = ParquetJava.open(path)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (RowGroup group : footer(path).row_groups) {
                PageReadStore pages = reader.readNextRowGroup();
                ColumnReadStoreImpl columns = new ColumnReadStoreImpl(
                        pages, new DummyRecordConverter(schema).getRootConverter(), schema, null);
                for (int index = 0; index < group.columns.size(); index++) {
                    ColumnDescriptor column = schema.getColumns().get(index);
                    new StatisticsCheck(file, group.columns.get(index), column.getPrimitiveType())
                            .checkChunk(columns.getColumnReader(column));
                }
            }
        }
    }

    private void checkChunk(ColumnReader reader) throws IOException {
        List<List<Object>> pages = readPages(reader);
        List<Object> all = pages.stream().flatMap(List::stream).toList();
        Statistics statistics = chunk.meta_data.statistics;
        long nans = all.stream()
                .filter(value -> value instanceof Number number && Double.isNaN(number.doubleValue()))
                .count();
        assertThat(all).hasSize((int) chunk.meta_data.num_values);
        assertThat(statistics.null_count).isEqualTo(nulls(all));
        assertThat(statistics.nan_count).isEqualTo(nans);
        boolean ordered = nans == 0
                && !(type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation);
        assertThat(statistics.isSetMin_value()).isEqualTo(ordered && nulls(all) < all.size());
        assertThat(chunk.isSetColumn_index_offset()).isEqualTo(ordered);
        if (statistics.isSetMin_value()) {
            assertThat(statistics.is_min_value_exact).isEqualTo(checkBound(statistics.min_value, all, -1));
            assertThat(statistics.is_max_value_exact).isEqualTo(checkBound(statistics.max_value, all, 1));
        }
        if (ordered) {
            checkIndex(Util.readColumnIndex(at(chunk.column_index_offset, chunk.column_index_length)), pages);
        }
    }

    private List<List<Object>> readPages(ColumnReader reader) throws IOException {
        List<List<Object>> pages = new ArrayList<>();
        long rows = 0;
        for (PageLocation location :
                Util.readOffsetIndex(at(chunk.offset_index_offset, chunk.offset_index_length)).page_locations) {
            ByteArrayInputStream bytes = at(location.offset, location.compressed_page_size);
            PageHeader header = Util.readPageHeader(bytes);
            assertThat(header.isSetCrc()).isTrue();
            assertThat(bytes.available()).isEqualTo(header.compressed_page_size);
            assertThat(location.first_row_index).isEqualTo(rows);
            assertThat(reader.getCurrentRepetitionLevel()).isZero();
            List<Object> values = new ArrayList<>();
            while (values.size() < header.data_page_header.num_values) {
                rows += reader.getCurrentRepetitionLevel() == 0 ? 1 : 0;
                values.add(
                        reader.getCurrentDefinitionLevel()
                                        < reader.getDescriptor().getMaxDefinitionLevel()
                                ? null
                                : read(reader));
                reader.consume();
            }
            pages.add(values);
        }
        return pages;
    }

    private void checkIndex(ColumnIndex index, List<List<Object>> pages) throws IOException {
        List<Object> mins = new ArrayList<>();
        List<Object> maxes = new ArrayList<>();
        assertThat(index.null_counts)
                .isEqualTo(pages.stream().map(StatisticsCheck::nulls).toList());
        for (int page = 0; page < pages.size(); page++) {
            List<Object> values = pages.get(page);
            assertThat(index.null_pages.get(page)).isEqualTo(nulls(values) == values.size());
            if (!index.null_pages.get(page)) {
                checkBound(index.min_values.get(page), values, -1);
                checkBound(index.max_values.get(page), values, 1);
                mins.add(decode(index.min_values.get(page)));
                maxes.add(decode(index.max_values.get(page)));
            }
        }
        BoundaryOrder expected = isSorted(mins) && isSorted(maxes)
                ? BoundaryOrder.ASCENDING
                : isSorted(mins.reversed()) && isSorted(maxes.reversed())
                        ? BoundaryOrder.DESCENDING
                        : BoundaryOrder.UNORDERED;
        assertThat(index.boundary_order).isEqualTo(expected);
    }

    /** Returns whether it is exact. {@code side} is -1 for a lower bound, and 1 for an upper one. */
    private boolean checkBound(ByteBuffer stored, List<Object> values, int side) throws IOException {
        Object extreme = values.stream()
                .filter(Objects::nonNull)
                .max(side > 0 ? order : order.reversed())
                .orElseThrow();
        Object bound = decode(stored);
        if (extreme instanceof Binary binary && binary.length() > LONGEST_BOUND) {
            assertThat(Integer.signum(order.compare(bound, extreme))).isEqualTo(side);
            assertThat(stored.remaining()).isLessThanOrEqualTo(LONGEST_BOUND + 1);
            if (LogicalTypeAnnotation.stringType().equals(type.getLogicalTypeAnnotation())) {
                assertThat(StandardCharsets.UTF_8
                                .newDecoder()
                                .decode(stored.slice())
                                .length())
                        .isPositive();
            }
            return false;
        }
        if (extreme instanceof Float || extreme instanceof Double) {
            double number = ((Number) extreme).doubleValue();
            assertThat(Double.valueOf(((Number) bound).doubleValue()))
                    .isEqualTo(Double.valueOf(number == 0 ? side * 0.0 : number));
        } else {
            assertThat(bound).isEqualTo(extreme);
        }
        return true;
    }

    private boolean isSorted(List<Object> values) {
        return values.equals(values.stream().sorted(order).toList());
    }

    private Object read(ColumnReader reader) {
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> reader.getBoolean();
            case INT32 -> reader.getInteger();
            case INT64 -> reader.getLong();
            case FLOAT -> reader.getFloat();
            case DOUBLE -> reader.getDouble();
            default -> reader.getBinary().copy();
        };
    }

    private Object decode(ByteBuffer stored) {
        ByteBuffer bytes = stored.slice().order(ByteOrder.LITTLE_ENDIAN);
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> bytes.get() != 0;
            case INT32 -> bytes.getInt();
            case INT64 -> bytes.getLong();
            case FLOAT -> bytes.getFloat();
            case DOUBLE -> bytes.getDouble();
            default -> Binary.fromConstantByteBuffer(bytes);
        };
    }

    private ByteArrayInputStream at(long offset, int length) {
        return new ByteArrayInputStream(file, (int) offset, length);
    }

    private static long nulls(List<Object> values) {
        return values.stream().filter(Objects::isNull).count();
    }
}
