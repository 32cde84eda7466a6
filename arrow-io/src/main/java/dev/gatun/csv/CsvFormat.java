package dev.gatun.csv;

import dev.gatun.csv.block.Source;
import dev.gatun.file.CommonTypes;
import dev.gatun.file.FileScan;
import dev.gatun.file.FileTable;
import dev.gatun.file.Options;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ReadFormat;
import dev.gatun.file.ScanRequest;
import dev.gatun.memory.MemoryPool;
import dev.gatun.text.TextTypes;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CSV and its kin, with any one-character delimiter. */
public final class CsvFormat implements ReadFormat {
    /** With its tokens, a block stays in cache while its columns are parsed. */
    private static final int BLOCK_BYTES = (512 - 8) << 10;
    /** Each block of a remote file is a request to its server. */
    private static final int REMOTE_FACTOR = 8;

    private final CsvOptions options;
    private final int blockBytes;

    public CsvFormat(Options options) {
        this(options, BLOCK_BYTES);
    }

    CsvFormat(Options options, int blockBytes) {
        this.options = new CsvOptions(options);
        this.blockBytes = blockBytes;
    }

    @Override
    public FileTable open(RangeReader file, MemoryPool pool) throws IOException {
        Source source = options.source(file);
        List<String> notices = new ArrayList<>();
        Optional<Head> head = Head.read(source, options, pool, notices);
        if (head.isEmpty()) {
            return new Table(null, Inference.withoutRows(options), 0, notices);
        }
        Inference inference = new Inference(head.get(), options, notices);
        long rows = Sample.take(source, head.get().shape(), options, pool, inference);
        List<ColumnSpec> columns = inference.columns();
        return new Table(head.get().shape().withWidth(columns.size()), columns, rows, notices);
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public Type typeWithoutValues() {
        return options.typesByPosition.contains(PrimitiveType.NULL) ? PrimitiveType.NULL : PrimitiveType.VARCHAR;
    }

    @Override
    public Optional<Type> unite(Type first, Type second) {
        boolean hasBytes = first == PrimitiveType.BLOB || second == PrimitiveType.BLOB;
        return CommonTypes.lossless(first, second)
                .filter(_ -> !hasBytes)
                .or(() -> Optional.of(TextTypes.uniteTemporal(first, second)));
    }

    private final class Table implements FileTable {
        private final @Nullable Shape shape;
        private final List<ColumnSpec> columns;
        private final Schema schema;
        private final long rows;
        private final List<String> notices;

        /** @param shape absent for an empty file */
        Table(@Nullable Shape shape, List<ColumnSpec> columns, long rows, List<String> notices) {
            this.shape = shape;
            this.columns = columns;
            this.schema = new Schema(columns.stream()
                    .map(spec -> new Field(spec.name(), spec.type()))
                    .toList());
            this.rows = rows;
            this.notices = List.copyOf(notices);
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public long rows() {
            return rows;
        }

        @Override
        public List<String> notices() {
            return notices;
        }

        @Override
        public FileScan scan(RangeReader file, ScanRequest request) throws IOException {
            if (shape == null) {
                return () -> null;
            }
            List<ColumnReader> readers = new ArrayList<>();
            for (int column : request.columns()) {
                Type type = request.types().get(readers.size());
                readers.add(new ColumnReader(column, columns.get(column), type, shape, options));
            }
            Source source = options.source(file);
            int bytes = source.isPlain() && !file.file().isLocal() ? REMOTE_FACTOR * blockBytes : blockBytes;
            return new CsvScan(source, bytes, shape, options, readers, request.context());
        }
    }
}
