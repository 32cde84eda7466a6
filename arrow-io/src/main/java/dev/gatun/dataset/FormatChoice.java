package dev.gatun.dataset;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.FileErrors;
import dev.gatun.file.Formats;
import dev.gatun.file.InputFile;
import dev.gatun.file.RangeReader;
import dev.gatun.file.TextCodec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which format some files have, and which of a folder's files are data. */
final class FormatChoice {
    private static final int PEEKED_BYTES = 256;
    private static final Pattern NOTES = Pattern.compile("(?i)(README|LICENSE)(\\.txt)?|.*\\.(md|crc)|Thumbs\\.db");

    private FormatChoice() {}

    /** By the extensions, which must agree, or else by the first bytes of the first file that has any. */
    static String of(List<DataFile> files) {
        Map<String, String> examples = new TreeMap<>();
        files.forEach(file -> byName(file.file()).ifPresent(format -> examples.putIfAbsent(format, file.name())));
        if (examples.size() > 1) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the files differ in format, as do " + String.join(" and ", examples.values())
                            + ". Choose some with a pattern such as *.parquet");
        }
        if (!examples.isEmpty()) {
            return examples.keySet().iterator().next();
        }
        DataFile first = files.stream()
                .filter(file -> file.file().size() > 0)
                .findFirst()
                .orElse(files.getFirst());
        try (RangeReader reader = first.file().open();
                InputStream in = TextCodec.of(reader).decompress(reader.stream())) {
            return byContent(new String(in.readNBytes(PEEKED_BYTES), StandardCharsets.ISO_8859_1));
        } catch (IOException | RuntimeException failure) {
            throw FileErrors.reading(first.name(), failure);
        }
    }

    /**
     * A folder's files, without its notes and without those of another format than the one asked for. Any other file
     * is taken as data, so that it is read or refused, and never silently left out.
     */
    static List<InputFile> data(List<InputFile> files, @Nullable String format) {
        List<InputFile> kept = files.stream()
                .filter(file -> !NOTES.matcher(Locations.fileName(file.path())).matches())
                .filter(file -> format == null || byName(file).orElse(format).equals(format))
                .toList();
        return kept.isEmpty() ? files : kept;
    }

    static Optional<String> byName(InputFile file) {
        return byName(file.path());
    }

    static Optional<String> byName(Path path) {
        return Formats.ofName(Locations.fileName(path)).map(format -> format.equals("arrows") ? "arrow" : format);
    }

    private static String byContent(String start) {
        // A page's header follows, or the length of an encrypted one.
        if (start.matches("(?s)PAR[1E]([\\x00-\\x1f]|...\\x00).*")) {
            return "parquet";
        }
        // The file format, the stream format, and the stream format of before 2019, which starts with a length.
        if (start.matches("(?s)(ARROW1\\x00|\\xff{4}|..\\x00\\x00).*")) {
            return "arrow";
        }
        return start.matches("(?s)(\\xef\\xbb\\xbf)?\\s*(\\[\\s*)?\\{\\s*[\"}].*") ? "json" : "csv";
    }
}
