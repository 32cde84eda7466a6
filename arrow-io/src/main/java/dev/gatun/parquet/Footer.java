package dev.gatun.parquet;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.RangeReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * The metadata at the end of a file. Nothing may change it, since queries share it.
 *
 * @param bytes its length in the file
 */
public record Footer(FileMetaData metadata, int bytes) {
    /** What a file begins and ends with. */
    public static final String MAGIC = "PAR1";

    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL = Integer.BYTES + MAGIC.length();
    private static final int FIRST_READ = 64 << 10;
    private static final int LARGEST = 256 << 20;

    public static Footer read(RangeReader file) throws IOException {
        long size = file.size();
        if (size < MAGIC.length() + TAIL) {
            throw Corrupt.data("not a Parquet file, or a truncated one: it has only " + size + " bytes");
        }
        int guess = (int) Math.min(size, FIRST_READ);
        byte[] end = file.readBytes(size - guess, guess);
        checkMagic(file, magic(end, guess - MAGIC.length()));
        int length = ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt(guess - TAIL);
        if (length < 0 || length > size - TAIL - MAGIC.length()) {
            throw Corrupt.data("the footer is corrupt: it claims %s of the file's %d bytes"
                    .formatted(Integer.toUnsignedString(length), size));
        }
        if (length > LARGEST) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "the footer has more than " + LARGEST + " bytes");
        }
        byte[] bytes = length <= guess - TAIL
                ? Arrays.copyOfRange(end, guess - TAIL - length, guess - TAIL)
                : file.readBytes(size - TAIL - length, length);
        FileMetaData metadata = Thrift.read(new FileMetaData(), bytes, "the footer");
        checkRowCounts(metadata);
        return new Footer(metadata, length);
    }

    /** The sum of the row groups' counts. Some writers leave the file's own count at 0. */
    public long rows() {
        return metadata.row_groups.stream().mapToLong(group -> group.num_rows).sum();
    }

    private static void checkMagic(RangeReader file, String last) throws IOException {
        if (last.equals(ENCRYPTED_MAGIC)) {
            throw new GatunException(ErrorCode.UNSUPPORTED, "the file is encrypted, which is not supported");
        }
        if (!last.equals(MAGIC)) {
            throw Corrupt.data(
                    magic(file.readBytes(0, MAGIC.length()), 0).equals(MAGIC)
                            ? "the Parquet file is truncated or still being written: it has no footer"
                            : "not a Parquet file: it neither begins nor ends with " + MAGIC);
        }
    }

    private static String magic(byte[] bytes, int offset) {
        return new String(bytes, offset, MAGIC.length(), StandardCharsets.ISO_8859_1);
    }

    /** A count of rows reads no page, so nothing else would contradict a wrong one. */
    private static void checkRowCounts(FileMetaData metadata) {
        long total = 0;
        for (RowGroup group : metadata.row_groups) {
            total += group.num_rows;
            if (group.num_rows < 0 || total < 0 || group.columns.stream().noneMatch(chunk -> holds(chunk, group))) {
                throw Corrupt.data("the footer is corrupt: a row group claims " + group.num_rows
                        + " rows, which its columns do not have");
            }
        }
        if (metadata.num_rows != 0 && metadata.num_rows != total) {
            throw Corrupt.data("the footer is corrupt: the file claims %d rows, and its row groups %d"
                    .formatted(metadata.num_rows, total));
        }
    }

    private static boolean holds(ColumnChunk chunk, RowGroup group) {
        return chunk.isSetCrypto_metadata() || (chunk.isSetMeta_data() && chunk.meta_data.num_values >= group.num_rows);
    }
}
