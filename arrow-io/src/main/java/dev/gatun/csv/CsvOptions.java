package dev.gatun.csv;

import dev.gatun.csv.block.Dialect;
import dev.gatun.csv.block.Lines;
import dev.gatun.csv.block.Source;
import dev.gatun.csv.block.Tokens;
import dev.gatun.csv.value.DateOrder;
import dev.gatun.csv.value.DatePattern;
import dev.gatun.csv.value.MomentText;
import dev.gatun.file.Options;
import dev.gatun.file.RangeReader;
import dev.gatun.file.TextCodec;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Type;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the user said of a file. Whatever is null or empty is to be found out. */
final class CsvOptions {
    final @Nullable Integer delimiter;
    final int quote;
    final @Nullable Integer escape;
    final @Nullable Boolean header;
    final @Nullable Long skip;
    final @Nullable Boolean trim;
    final boolean keepEmptyRows;
    final boolean padsShortRows;
    final boolean dropsRaggedRows;

    /** What a line that is no row starts with, or {@link Dialect#NONE}. */
    final int comment;

    /** How many of the first rows types must be inferred from, beyond the usual sample. */
    final long sampleRows;

    final List<byte[]> nullTexts;
    /** Whether an empty field is NULL even in a column of text. */
    final boolean emptyIsNull;

    final List<String> names;
    /** Whether {@link #names} are all the columns. */
    final boolean namesAreAll;

    final List<Type> typesByPosition;
    final Map<String, Type> typesByName;
    final boolean allText;
    final List<DatePattern> datePatterns;
    final @Nullable Integer decimalPoint;
    final @Nullable Path rejects;
    final Zone zone;

    private final Charset encoding;
    private final @Nullable TextCodec codec;

    CsvOptions(Options options) {
        delimiter = character(options, false, "delim", "sep", "delimiter").orElse(null);
        quote = character(options, true, "quote").orElse((int) '"');
        escape = character(options, true, "escape")
                .map(it -> it == Dialect.NONE ? quote : it)
                .orElse(null);
        if (delimiter != null && (delimiter == quote || delimiter.equals(escape))) {
            throw options.invalid("different from the quote and the escape", "delim", "sep", "delimiter");
        }
        header = options.flag("header").orElse(null);
        skip = options.integer(0, Long.MAX_VALUE, "skip").orElse(null);
        allText = options.flag("all_varchar").orElse(false);
        trim = options.flag("trim").orElse(allText ? Boolean.FALSE : null);
        keepEmptyRows = options.flag("keep_empty_rows").orElse(false);
        padsShortRows = options.flag("null_padding").orElse(false);
        dropsRaggedRows = options.flag("ignore_errors").orElse(false);
        comment = character(options, true, "comment").orElse(Dialect.NONE);
        if (comment != Dialect.NONE && (comment == quote || Objects.equals(delimiter, comment))) {
            throw options.invalid("different from the delimiter and the quote", "comment");
        }
        long rows = options.integer(-1, Long.MAX_VALUE, "sample_size").orElse(0L);
        sampleRows = rows < 0 ? Long.MAX_VALUE : rows;
        List<String> nulls = options.texts("nullstr", "null").orElse(List.of(""));
        emptyIsNull = nulls.contains("");
        nullTexts = nulls.stream()
                .filter(text -> !text.isEmpty())
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
        Optional<Map<String, Type>> columns = options.typesByName("columns");
        List<String> given = options.texts("names", "column_names").orElse(List.of());
        namesAreAll = columns.isPresent();
        names = columns.map(all -> List.copyOf(all.keySet())).orElse(given);
        String[] types = {"types", "dtypes", "column_types"};
        boolean byName = options.isStruct(types);
        typesByName = byName ? options.typesByName(types).orElseThrow() : Map.of();
        typesByPosition = (byName ? Optional.<List<Type>>empty() : options.types(types))
                .or(() -> columns.map(all -> List.copyOf(all.values())))
                .orElse(List.of());
        datePatterns = DatePattern.of(options);
        decimalPoint = options.text("decimal_separator")
                .map(text -> switch (text) {
                    case ".", "," -> (int) text.charAt(0);
                    default -> throw options.invalid("'.' or ','", "decimal_separator");
                })
                .orElse(null);
        encoding = encoding(options);
        codec = TextCodec.of(options).orElse(null);
        rejects = options.text("rejects").map(Path::of).orElse(null);
        zone = Zone.of(options.zone());
        // Detection is what the other options override, so this asks for nothing.
        Optional<Boolean> _ = options.flag("auto_detect");
    }

    Source source(RangeReader file) throws IOException {
        return new Source(file, codec == null ? TextCodec.of(file) : codec, encoding);
    }

    boolean isComment(Tokens tokens, int record) {
        return Raw.getByte(tokens.text().address() + tokens.start(tokens.firstField(record))) == comment;
    }

    /** Whether the text matches one of the patterns or a usual form. Leaves its value in {@code in}. */
    boolean readMoment(long text, int length, MomentText in) {
        return matchesPattern(text, length, in) || in.read(text, length);
    }

    boolean matchesPattern(long text, int length, MomentText in) {
        for (DatePattern pattern : datePatterns) {
            if (pattern.read(text, length, in)) {
                return true;
            }
        }
        return false;
    }

    DateOrder dateOrder() {
        return datePatterns.stream()
                .map(DatePattern::order)
                .filter(order -> order != DateOrder.UNKNOWN)
                .findFirst()
                .orElse(DateOrder.UNKNOWN);
    }

    private static Optional<Integer> character(Options options, boolean mayBeEmpty, String... names) {
        return options.text(names).map(given -> {
            String text = given.replace("\\t", "\t").replace("\\x01", "\u0001");
            if (text.isEmpty() && mayBeEmpty) {
                return Dialect.NONE;
            }
            if (text.length() != 1 || text.charAt(0) > 0x7F || Lines.isBreak(text.charAt(0))) {
                throw options.invalid("one ASCII character other than a line end", names);
            }
            return (int) text.charAt(0);
        });
    }

    private static Charset encoding(Options options) {
        String name = options.text("encoding").orElse("utf-8");
        try {
            return Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
        } catch (IllegalArgumentException _) {
            throw options.invalid("the name of an encoding, such as 'windows-1252'", "encoding");
        }
    }
}
