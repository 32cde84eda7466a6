package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.Corrupt;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;

/** The schema and messages of a file in either IPC format, in the order in which they apply. */
record FileIndex(IpcSchema schema, List<Entry> entries) {
    private static final int MAGIC_BYTES = Framing.MAGIC.length();
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;

    record Entry(BatchHeader header, long bodyOffset) {}

    private record Extent(long offset, long metadataLength, boolean isDictionary) {}

    static FileIndex read(SeekableByteChannel channel, long size) throws IOException {
        MessageReader reader = new MessageReader(channel);
        boolean fileFormat = size >= MAGIC_BYTES && isMagic(reader.read(MAGIC_BYTES));
        channel.position(0);
        return fileFormat ? readFile(channel, reader, size) : readStream(channel, reader, size);
    }

    private static FileIndex readStream(SeekableByteChannel channel, MessageReader reader, long size)
            throws IOException {
        IpcSchema schema = reader.readSchema();
        List<Entry> entries = new ArrayList<>();
        for (BatchHeader header = reader.readHeader(schema); header != null; header = reader.readHeader(schema)) {
            Entry entry = entry(header, channel.position(), size);
            entries.add(entry);
            channel.position(entry.bodyOffset() + header.bodyLength());
        }
        if (channel.position() < size) {
            // Two streams end to end, say, or a message whose length became zero: rows would go missing.
            throw Corrupt.data((size - channel.position()) + " bytes follow the end of the stream");
        }
        return new FileIndex(schema, entries);
    }

    private static FileIndex readFile(SeekableByteChannel channel, MessageReader reader, long size) throws IOException {
        Footer footer = readFooter(channel, reader, size);
        IpcSchema schema = MessageReader.parse(() -> {
            MessageReader.checkVersion(footer.version());
            return IpcSchema.read(footer.schema());
        });
        List<Entry> entries = new ArrayList<>();
        Set<Long> dictionaries = new HashSet<>();
        long unclaimed = size;
        for (Extent extent : MessageReader.parse(() -> extents(footer))) {
            if (extent.offset() < MAGIC_BYTES || extent.offset() >= size) {
                throw Corrupt.data("the footer puts a batch outside the file");
            }
            channel.position(extent.offset());
            BatchHeader header = reader.readHeader(schema);
            long bodyOffset = extent.offset() + extent.metadataLength();
            if (header == null
                    || bodyOffset < channel.position()
                    || extent.isDictionary() == (header.role() == BatchHeader.Role.RECORDS)) {
                throw Corrupt.data("the footer does not match the message at byte " + extent.offset());
            }
            entries.add(entry(header, bodyOffset, size));
            unclaimed -= extent.metadataLength() + header.bodyLength();
            if (unclaimed < 0) {
                throw Corrupt.data("the footer lists batches that overlap");
            }
            if (header.role() == BatchHeader.Role.DICTIONARY && !dictionaries.add(header.dictionaryId())) {
                throw Corrupt.data("a dictionary is replaced, which only the stream format allows");
            }
        }
        return new FileIndex(schema, entries);
    }

    private static Footer readFooter(SeekableByteChannel channel, MessageReader reader, long size) throws IOException {
        channel.position(Math.max(0, size - MAGIC_BYTES));
        if (size < MAGIC_BYTES + TAIL_BYTES || !isMagic(reader.read(MAGIC_BYTES))) {
            throw Corrupt.data("truncated: the Arrow file has no footer");
        }
        channel.position(size - TAIL_BYTES);
        int length = reader.read(Integer.BYTES).getInt(0);
        if (length <= 0 || length > size - TAIL_BYTES - MAGIC_BYTES) {
            throw Corrupt.data("the footer claims " + length + " of the file's " + size + " bytes");
        }
        channel.position(size - TAIL_BYTES - length);
        ByteBuffer bytes = reader.read(length);
        return MessageReader.parse(() -> Footer.getRootAsFooter(bytes));
    }

    private static List<Extent> extents(Footer footer) {
        List<Extent> extents = new ArrayList<>();
        for (int index = 0; index != footer.dictionariesLength(); index++) {
            Block block = footer.dictionaries(index);
            extents.add(new Extent(block.offset(), block.metaDataLength(), true));
        }
        for (int index = 0; index != footer.recordBatchesLength(); index++) {
            Block block = footer.recordBatches(index);
            extents.add(new Extent(block.offset(), block.metaDataLength(), false));
        }
        return extents;
    }

    private static Entry entry(BatchHeader header, long bodyOffset, long size) {
        if (header.bodyLength() > size - bodyOffset) {
            throw MessageReader.truncated();
        }
        return new Entry(header, bodyOffset);
    }

    private static boolean isMagic(ByteBuffer bytes) {
        return Framing.MAGIC.contentEquals(StandardCharsets.ISO_8859_1.decode(bytes));
    }
}
