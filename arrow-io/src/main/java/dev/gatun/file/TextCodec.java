package dev.gatun.file;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The compression of a whole text file. Compressed pieces that are laid end to end make one valid file. */
public enum TextCodec {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst");

    private static final int BUFFER_BYTES = 64 << 10;

    private static final Map<String, String> OTHER_KINDS = Map.of(
            "504b0304", "a zip archive or a workbook. Unpack it, or save the sheet as CSV",
            "d0cf11e0", "a workbook. Save the sheet as CSV",
            "425a683.314159265359", "bzip2 data. Unpack it, or use gzip or zstd",
            "fd377a585a00", "xz data. Unpack it, or use gzip or zstd");

    private final String suffix;

    TextCodec(String suffix) {
        this.suffix = suffix;
    }

    /** What a file's name shows. */
    public static TextCodec ofName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        if (name.endsWith(".gz") || name.endsWith(".gzip")) {
            return GZIP;
        }
        return name.endsWith(".zst") || name.endsWith(".zstd") ? ZSTD : NONE;
    }

    /** What a file's first bytes show, whatever its name. */
    public static TextCodec of(RangeReader file) throws IOException {
        String start = HexFormat.of().formatHex(file.readBytes(0, (int) Math.min(10, file.size())));
        OTHER_KINDS.forEach((signature, kind) -> {
            if (start.matches(signature + ".*")) {
                throw new GatunException(ErrorCode.UNSUPPORTED, "the file is not text but " + kind);
            }
        });
        if (start.startsWith("1f8b")) {
            return GZIP;
        }
        // A frame, or one of the sixteen kinds of skippable frame.
        return start.matches("(28b52ffd|5.2a4d18).*") ? ZSTD : NONE;
    }

    /** The option {@code compression}, which COPY sets from the file's name. Nothing if it is absent or auto. */
    public static Optional<TextCodec> of(Options options) {
        return options.choice(List.of("auto", "none", "uncompressed", "gzip", "zstd"), "compression")
                .filter(name -> !name.equals("auto"))
                .map(name -> name.equals("uncompressed") ? NONE : valueOf(name.toUpperCase(Locale.ROOT)));
    }

    public String suffix() {
        return suffix;
    }

    public InputStream decompress(InputStream in) throws IOException {
        return switch (this) {
            case NONE -> in;
            case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
            case ZSTD -> new ZstdInputStream(in);
        };
    }

    public OutputStream compress(OutputStream out) throws IOException {
        return switch (this) {
            case NONE -> out;
            case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
            case ZSTD -> new ZstdOutputStream(out);
        };
    }
}
