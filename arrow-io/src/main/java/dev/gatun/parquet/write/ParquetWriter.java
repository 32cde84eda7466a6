package dev.gatun.parquet.write;

import dev.gatun.file.Options;
import dev.gatun.file.Output;
import dev.gatun.file.WriteFormat;
import dev.gatun.memory.MemoryPool;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;

/** Parquet as a format to write. A piece is one row group. */
public final class ParquetWriter implements WriteFormat<EncodedGroup> {
    private static final int DEFAULT_GROUP_ROWS = 1 << 17;
    private static final int MOST_GROUP_ROWS = 1 << 30;

    private final StoredSchema schema;
    private final CompressionCodec codec;
    private final int groupRows;

    public ParquetWriter(Schema columns, Options options) {
        String compression = options.choice(List.of("snappy", "zstd", "uncompressed", "none"), "compression", "codec")
                .orElse("snappy");
        this.codec = switch (compression) {
            case "snappy" -> CompressionCodec.SNAPPY;
            case "zstd" -> CompressionCodec.ZSTD;
            default -> CompressionCodec.UNCOMPRESSED;
        };
        this.groupRows = options.integer(1, MOST_GROUP_ROWS, "row_group_size")
                .map(Long::intValue)
                .orElse(DEFAULT_GROUP_ROWS);
        this.schema = new StoredSchema(columns);
    }

    @Override
    public int pieceRows() {
        return groupRows;
    }

    @Override
    public String extension() {
        return "parquet";
    }

    @Override
    public Encoder<EncodedGroup> encoder(MemoryPool pool) {
        return new GroupEncoder(schema.leaves(), codec, pool);
    }

    @Override
    public Appender<EncodedGroup> appender(Output out) throws IOException {
        return new FileAppender(schema, out);
    }
}
