package dev.gatun.csv;

import dev.gatun.csv.Preview.Line;
import dev.gatun.csv.block.Blocks;
import dev.gatun.csv.block.Dialect;
import dev.gatun.csv.block.Lines;
import dev.gatun.csv.block.Source;
import dev.gatun.csv.value.Words;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file shows.
 *
 * @param names the header's, which may be blank or repeat. All are blank if there is no header
 * @param quotesName whether any name is quoted, or there are none. Gatun quotes one to mark values such as "1,5" below it as text
 * @param quotesText whether the file quotes all that is not a number, so that a date may be quoted too
 */
record Head(Shape shape, List<String> names, boolean quotesName, boolean quotesText) {
    private static final int FIRST_BYTES = 32 << 10;
    private static final int ENOUGH_LINES = 8;
    private static final String DELIMITERS = ",\t;|";
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([\\t -~])\"?[,;]*(\r\n|\r|\n)");

    /** Where the text begins that may be part of the table. */
    private record Start(long offset, long line, @Nullable Integer delimiter) {}

    /** Nothing if the file has no values at all. */
    static Optional<Head> read(Source source, CsvOptions options, MemoryPool pool, List<String> notices)
            throws IOException {
        Start start = start(source, options);
        for (int bytes = FIRST_BYTES; ; bytes *= 4) {
            try (Scratch scratch = new Scratch(pool);
                    Blocks blocks = source.blocks(start.offset(), bytes)) {
                Buffer text = scratch.hold(blocks.next().read(pool));
                if (text.size() > 0 && !Lines.isBreak(Raw.getByte(text.address() + text.size() - 1))) {
                    throw Lines.tooLong(start.line() + Lines.count(text, 0, (int) text.size()));
                }
                checkEncoding(text, start.line());
                Optional<Outline> found = outline(text, start.delimiter(), options, scratch);
                boolean isAll = blocks.isDone() || bytes >= Lines.LONGEST_ROW;
                if (found.isPresent()
                        && (isAll
                                || bytes >= 2 << 20
                                || found.get().preview.lines.size() >= ENOUGH_LINES)) {
                    return Optional.of(of(found.get(), text, start, options, notices));
                }
                if (isAll) {
                    checkBlank(text, start.line(), blocks.isDone(), options);
                    return Optional.empty();
                }
            }
        }
    }

    private static Start start(Source source, CsvOptions options) throws IOException {
        try (InputStream in = new BufferedInputStream(source.stream())) {
            long offset = peek(in, 3).equals("\u00EF\u00BB\u00BF") ? in.readNBytes(3).length : 0;
            long line = 1;
            for (int next; options.skip != null && line <= options.skip && (next = in.read()) >= 0; offset++) {
                line += next == '\n' || (next == '\r' && !peek(in, 1).equals("\n")) ? 1 : 0;
            }
            Matcher hint = SEPARATOR_LINE.matcher(peek(in, 256));
            if (!hint.lookingAt() || hint.group(1).charAt(0) == options.quote) {
                return new Start(offset, line, options.delimiter);
            }
            return new Start(offset + hint.end(), line + 1, Objects.requireNonNullElse(options.delimiter, (int)
                    hint.group(1).charAt(0)));
        }
    }

    private static String peek(InputStream in, int count) throws IOException {
        in.mark(count);
        String bytes = new String(in.readNBytes(count), StandardCharsets.ISO_8859_1);
        in.reset();
        return bytes;
    }

    private static void checkEncoding(Buffer text, long line) {
        if (!Lines.isUtf8(text)) {
            throw Lines.badEncoding(text, line);
        }
        if (text.size() >= 4
                && Stream.of(0x00FF_00FF, 0xFF00_FF00).anyMatch(half -> (Raw.getInt(text.address()) & half) == 0)) {
            throw Lines.error(line, "every other byte is zero. Name the file's encoding, as in encoding => 'utf-16le'");
        }
    }

    /** No record was found, which may be because the first never ends. */
    private static void checkBlank(Buffer text, long line, boolean isWhole, CsvOptions options) {
        if (!isWhole) {
            throw Lines.tooLong(line);
        }
        String content = new String(Raw.getBytes(text.address(), (int) text.size()), StandardCharsets.UTF_8);
        String uncommented = options.comment == Dialect.NONE
                ? content
                : content.replaceAll("(?m)^" + Pattern.quote(Character.toString(options.comment)) + ".*", "");
        if (uncommented.chars().filter(character -> character == options.quote).count() % 2 == 1) {
            throw Lines.unclosed(
                    line + Lines.count(text, 0, Words.indexOf(text.address(), (int) text.size(), options.quote)));
        }
    }

    private static Optional<Outline> outline(
            Buffer text, @Nullable Integer given, CsvOptions options, Scratch scratch) {
        String content = new String(Raw.getBytes(text.address(), (int) text.size()), StandardCharsets.ISO_8859_1);
        int[] delimiters = given != null
                ? new int[] {given}
                : DELIMITERS
                        .chars()
                        .filter(it -> it != options.quote && (it == ',' || content.indexOf(it) >= 0))
                        .toArray();
        List<Integer> escapes = options.escape != null
                ? List.of(options.escape)
                : content.contains("\\" + (char) options.quote)
                        ? List.of(options.quote, (int) '\\')
                        : List.of(options.quote);
        boolean mayHaveTitles = options.skip == null && !Boolean.FALSE.equals(options.header);
        Outline best = null;
        for (int delimiter : delimiters) {
            for (int escape : escapes) {
                Preview preview = new Preview(text, new Dialect(delimiter, options.quote, escape), options, scratch);
                if (preview.lines.isEmpty() && best == null && escape == escapes.getLast()) {
                    return Optional.empty();
                }
                Outline next = preview.lines.isEmpty() ? null : new Outline(preview, mayHaveTitles);
                boolean better = next != null
                        && (best == null
                                || (Outline.LIKELIHOOD.compare(next, best) > 0
                                        && (next.regularity() > 0 || delimiter == best.preview.dialect.delimiter())));
                best = better ? next : best;
            }
        }
        if (best != null && given == null && best.top().size() == 1 && hasOnlyDecimalCommas(best)) {
            return outline(text, (int) ';', options, scratch);
        }
        return Optional.ofNullable(best);
    }

    /** Whether one name stands over numbers such as 12,5, which a spreadsheet has no cause to quote. */
    private static boolean hasOnlyDecimalCommas(Outline outline) {
        List<String> rows = outline.preview.lines.stream()
                .skip(outline.titles + 1L)
                .map(line -> line.items().stream().map(Preview.Item::text).collect(Collectors.joining(",")))
                .toList();
        return outline.preview.lines.stream().anyMatch(line -> line.size() == 2)
                && rows.stream().allMatch(row -> row.matches("-?\\d[\\d.\\h]*(,\\d+)?"));
    }

    private static Head of(Outline outline, Buffer text, Start start, CsvOptions options, List<String> notices) {
        Line top = outline.top();
        Preview preview = outline.preview;
        List<String> texts = top.items().stream().map(Preview.Item::text).toList();
        boolean header = options.header != null
                ? options.header
                : outline.hasHeader()
                        .orElse(options.names.isEmpty() || texts.getFirst().equalsIgnoreCase(options.names.getFirst()));
        long topLine = start.line() + Lines.count(text, 0, top.start());
        if (outline.titles > 0) {
            String title = Cell.shown(
                    preview.lines.getFirst().values().findFirst().orElseThrow().text());
            notices.add("skipped %d line%s above the table, from \"%s\". Set skip to say where it begins"
                    .formatted(topLine - start.line(), topLine - start.line() == 1 ? "" : "s", title));
        }
        if (!header && options.header == null && options.names.isEmpty() && options.typesByPosition.isEmpty()) {
            notices.add("line " + topLine + " looks like values, not names. Set header => true if it is the header");
        }
        if (header
                && options.header == null
                && options.names.isEmpty()
                && !options.typesByPosition.isEmpty()
                && outline.hasHeader().isEmpty()) {
            notices.add("line " + topLine + " is taken for the header. Set header to say whether it is");
        }
        int first = header ? top.end() : outline.titles > 0 ? top.start() : 0;
        boolean lineFeeds = top.end() < 2
                || (Raw.getByte(text.address() + top.end() - 1) == '\n'
                        && Raw.getByte(text.address() + top.end() - 2) != '\r');
        int fields = outline.fields();
        int width = Math.min(fields, top.size());
        Shape shape = new Shape(
                preview.dialect,
                width,
                fields,
                preview.allQuoted,
                lineFeeds,
                start.offset() + first,
                start.line() + Lines.count(text, 0, first));
        return new Head(
                shape,
                header ? texts.subList(0, width) : Collections.nCopies(width, ""),
                !header || top.values().anyMatch(Preview.Item::quoted),
                header && preview.quotesByHabit(top));
    }
}
