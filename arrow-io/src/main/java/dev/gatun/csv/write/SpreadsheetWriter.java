package dev.gatun.csv.write;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Views;
import dev.gatun.file.Options;
import dev.gatun.lines.Cells;
import dev.gatun.lines.LineWriter;
import dev.gatun.lines.Template;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** CSV for people to open in Excel, which must neither run text as a formula nor turn it into a number or date. */
public final class SpreadsheetWriter extends LineWriter {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}]*+[=+\\-@\uFF1D\uFF0B\uFF0D\uFF20]|[\t\r\n]");

    /** It allows no quote and no operator that calls anything, so a match is safe inside a formula's string. */
    private static final Pattern CONVERTED =
            Pattern.compile("(?i)true|false|(?=.*\\d)(?:[\\d .,:/()%+\\-\\p{Sc}e]|[ap]m?"
                    + "|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+)++");

    /** The longest string that a formula can hold. */
    private static final int LONGEST_LITERAL = 255;

    private static final int DIGITS_KEPT = 15;
    private static final Pattern OFFSET = Pattern.compile("(?<=:\\d\\d|\\.\\d{1,9})[+-][\\d:]+$");

    private final Quoting quoting;
    private final String header;
    private final Template line;
    private final List<Cells> columns;

    public SpreadsheetWriter(Schema schema, Options options) {
        super("csv", options);
        this.quoting = new Quoting(options);
        String names = schema.names().stream()
                .map(name -> field(asText(name)))
                .collect(Collectors.joining(quoting.delimiter(), "", "\r\n"));
        this.header = BYTE_ORDER_MARK + (options.flag("header").orElse(true) ? names : "");
        this.line = quoting.line(schema.size(), "\r\n");
        Zone zone = Zone.of(options.zone());
        this.columns = schema.fields().stream().map(field -> cells(field, zone)).toList();
    }

    @Override
    protected Buffer lines(Batch batch, Scratch scratch) {
        return line.fill(columns, batch::column, batch.selection(), scratch).text();
    }

    @Override
    protected String header() {
        return header;
    }

    private Cells cells(Field field, Zone zone) {
        UnaryOperator<String> rewrite = switch (field.type()) {
            case PrimitiveType.BOOLEAN -> text -> text.toUpperCase(Locale.ROOT);
            case PrimitiveType.VARCHAR, PrimitiveType.BLOB, PrimitiveType.INTERVAL -> SpreadsheetWriter::asText;
            case Type type when ExactTypes.isExact(type) -> SpreadsheetWriter::asNumber;
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE -> text -> text.equals("-inf") ? asText(text) : text;
            // Excel has no time zones, and no negative times.
            default ->
                text -> text.startsWith("-")
                        ? asText(text)
                        : OFFSET.matcher(text).replaceFirst("");
        };
        return Cells.cast(field.name(), field.type(), zone)
                .then((texts, row, out) -> write(texts, row, rewrite, out))
                .orElse("");
    }

    private void write(FlatColumn texts, int row, UnaryOperator<String> rewrite, Output out) {
        String text = new String(Views.toArray(texts.address(row)), StandardCharsets.UTF_8);
        out.string(field(rewrite.apply(text)).getBytes(StandardCharsets.UTF_8));
    }

    private String field(String text) {
        return text.isEmpty() || quoting.isNeeded(text) ? quoting.quoted(text) : text;
    }

    private static String asText(String text) {
        if (FORMULA.matcher(text).lookingAt()) {
            return "'" + text;
        }
        if (text.length() > LONGEST_LITERAL) {
            return text.chars().allMatch(Character::isDigit) ? "'" + text : text;
        }
        return CONVERTED.matcher(text).matches() ? literal(text) : text;
    }

    private static String asNumber(String text) {
        boolean kept = text.length() <= DIGITS_KEPT
                || new BigDecimal(text).stripTrailingZeros().precision() <= DIGITS_KEPT;
        return kept ? text : literal(text);
    }

    /** A formula whose value is the text. */
    private static String literal(String text) {
        return "=\"" + text + "\"";
    }
}
