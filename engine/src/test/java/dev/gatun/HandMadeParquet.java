package dev.gatun;

import dev.gatun.parquet.Footer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** A file of one column, byte by byte, for what no writer at hand makes. Its parts may be changed before it is written. */
final class HandMadeParquet {
    final ColumnMetaData chunk;
    final FileMetaData footer;
    private final IdentityHashMap<PageHeader, byte[]> pages = new IdentityHashMap<>();
    private final List<PageHeader> order = new ArrayList<>();

    HandMadeParquet(SchemaElement column, int rows) {
        chunk = new ColumnMetaData(column.type, List.of(), List.of("c"), CompressionCodec.UNCOMPRESSED, rows, 0, 0, 4);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), 0, rows);
        footer = new FileMetaData(
                1, List.of(new SchemaElement("root").setNum_children(1), column), rows, List.of(group));
    }

    PageHeader page(PageType type, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
        order.add(new PageHeader(type, bytes.length, bytes.length));
        pages.put(order.getLast(), bytes);
        return order.getLast();
    }

    PageHeader data(int entries, Encoding encoding, String hex) {
        return page(PageType.DATA_PAGE, hex)
                .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
    }

    byte[] bytes() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(Footer.MAGIC.getBytes(StandardCharsets.US_ASCII));
        for (PageHeader header : order) {
            Util.writePageHeader(header, out);
            out.write(pages.get(header));
        }
        chunk.total_compressed_size = out.size() - 4L;
        out.write(ending(footer));
        return out.toByteArray();
    }

    static byte[] ending(FileMetaData footer) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, out);
        return ending(out.toByteArray());
    }

    static byte[] ending(byte[] footer) {
        return ByteBuffer.allocate(footer.length + 8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(footer)
                .putInt(footer.length)
                .put(Footer.MAGIC.getBytes(StandardCharsets.US_ASCII))
                .array();
    }
}
