package dev.gatun.parquet.write;

import dev.gatun.file.Output;
import dev.gatun.file.WriteFormat;
import dev.gatun.parquet.Footer;
import dev.gatun.parquet.Thrift;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/** Lays out one file: its row groups, then all column indexes, all offset indexes, and the footer. */
final class FileAppender implements WriteFormat.Appender<EncodedGroup> {
    private static final byte[] MAGIC = Footer.MAGIC.getBytes(StandardCharsets.US_ASCII);
    /** Readers parse this form, and distrust the statistics of a file that lacks it. */
    private static final String CREATED_BY = "gatun version "
            + Objects.requireNonNullElse(FileAppender.class.getPackage().getImplementationVersion(), "0.0.0");

    private final StoredSchema schema;
    private final Output out;
    // Serialized, since many files may be under way and Thrift's objects are several times as large.
    private final List<byte[]> groups = new ArrayList<>();
    private final List<byte[]> columnIndexes = new ArrayList<>();
    private final List<byte[]> offsetIndexes = new ArrayList<>();
    private long rows;

    FileAppender(StoredSchema schema, Output out) throws IOException {
        this.schema = schema;
        this.out = out;
        out.write(MAGIC);
    }

    @Override
    public void append(EncodedGroup piece) throws IOException {
        long start = out.position();
        RowGroup group = new RowGroup().setNum_rows(piece.rows()).setFile_offset(start);
        long plainBytes = 0;
        for (EncodedGroup.Chunk chunk : piece.chunks()) {
            group.addToColumns(new ColumnChunk(0).setMeta_data(write(chunk)));
            plainBytes += chunk.metadata().total_uncompressed_size;
        }
        groups.add(
                Serialized.of(group.setTotal_byte_size(plainBytes).setTotal_compressed_size(out.position() - start)));
        rows += piece.rows();
    }

    private ColumnMetaData write(EncodedGroup.Chunk chunk) throws IOException {
        ColumnMetaData metadata = chunk.metadata().deepCopy();
        List<PageLocation> locations = new ArrayList<>();
        long firstRow = 0;
        for (EncodedGroup.Page page : chunk.pages()) {
            if (page.rows() == 0) {
                metadata.setDictionary_page_offset(out.position());
            } else {
                locations.add(new PageLocation(out.position(), page.storedBytes(), firstRow));
            }
            firstRow += page.rows();
            out.write(page.header());
            out.write(page.body());
        }
        columnIndexes.add(chunk.columnIndex());
        offsetIndexes.add(Serialized.of(new OffsetIndex(locations)));
        return metadata.setData_page_offset(locations.getFirst().offset);
    }

    @Override
    public void finish() throws IOException {
        List<RowGroup> parsed = groups.stream()
                .map(bytes -> Thrift.read(new RowGroup(), bytes, "a row group"))
                .toList();
        List<ColumnChunk> chunks =
                parsed.stream().flatMap(group -> group.columns.stream()).toList();
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            byte[] index = columnIndexes.get(chunk);
            if (index.length > 0) {
                chunks.get(chunk).setColumn_index_offset(out.position()).setColumn_index_length(index.length);
                out.write(index);
            }
        }
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            byte[] index = offsetIndexes.get(chunk);
            chunks.get(chunk).setOffset_index_offset(out.position()).setOffset_index_length(index.length);
            out.write(index);
        }
        FileMetaData metadata = new FileMetaData(1, schema.elements(), rows, parsed)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(
                        Collections.nCopies(schema.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        schema.hints().ifPresent(metadata::addToKey_value_metadata);
        byte[] footer = Serialized.of(metadata);
        out.write(footer);
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.length)
                .array());
        out.write(MAGIC);
    }
}
