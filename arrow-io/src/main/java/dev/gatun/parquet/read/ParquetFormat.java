package dev.gatun.parquet.read;

import dev.gatun.file.FileTable;
import dev.gatun.file.Options;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ReadFormat;
import dev.gatun.memory.MemoryPool;
import dev.gatun.parquet.FileSchema;
import dev.gatun.parquet.Footer;
import java.io.IOException;

/** Parquet, as a format to read. */
public final class ParquetFormat implements ReadFormat {
    private final boolean binaryAsString;

    public ParquetFormat(Options options) {
        this.binaryAsString = options.flag("binary_as_string").orElse(false);
    }

    @Override
    public FileTable open(RangeReader file, MemoryPool pool) throws IOException {
        Footer footer = Footer.read(file);
        return new ParquetTable(footer, new FileSchema(footer.metadata(), binaryAsString));
    }
}
