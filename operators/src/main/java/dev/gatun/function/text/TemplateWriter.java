package dev.gatun.function.text;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.text.NumberFormatter;
import dev.gatun.type.PrimitiveType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One worker's state for {@link Formatting}. A template is parsed once while it stays the same. */
public final class TemplateWriter {
    private static final int MOST_PRECISION = 2000;

    private final boolean printf;
    private final List<Formatting.Kind> kinds;
    private final TextBuilder template;
    private final TextBuilder result;
    private final TextBuilder prefix;
    private final TextBuilder digits;
    private final FlatColumn shortest;
    private @Nullable Output shortestOutput;
    private Placeholder[] places = new Placeholder[0];

    TemplateWriter(boolean printf, List<Formatting.Kind> kinds, Scratch lasting) {
        this.printf = printf;
        this.kinds = kinds;
        this.template = new TextBuilder(lasting);
        this.result = new TextBuilder(lasting);
        this.prefix = new TextBuilder(lasting);
        this.digits = new TextBuilder(lasting);
        this.shortest = FlatColumn.allocate(PrimitiveType.VARCHAR, 1, lasting);
    }

    /** Starts on a batch. */
    void start(Scratch scratch) {
        shortestOutput = new Output(shortest, scratch);
    }

    TextBuilder write(Operand[] operands, int row) {
        long text = operands[0].bytes(row);
        int length = operands[0].length(row);
        if (places.length == 0 || !template.holds(text, length)) {
            List<Placeholder> parsed = Placeholder.parse(Utf8.string(text, length), printf);
            parsed.subList(0, parsed.size() - 1).forEach(this::check);
            places = parsed.toArray(Placeholder[]::new);
            template.clear().append(text, length);
        }
        result.clear();
        for (Placeholder place : places) {
            result.append(place.before());
            if (place.argument() != Placeholder.NONE) {
                write(place, operands[place.argument() + 1], row);
            }
        }
        return result;
    }

    private void check(Placeholder place) {
        if (place.argument() >= kinds.size()) {
            throw Placeholder.invalid("the template needs more than the " + kinds.size() + " values given");
        }
        Formatting.Kind kind = kinds.get(place.argument());
        if (place.type() != 0 && kind.types.indexOf(place.type()) < 0) {
            throw Placeholder.invalid("the placeholder type " + place.type() + " does not take " + kind);
        }
        if (kind != Formatting.Kind.VARCHAR && place.precision() > MOST_PRECISION) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a number's precision may be at most " + MOST_PRECISION);
        }
        boolean takesPrecision = printf || kind == Formatting.Kind.DOUBLE || kind == Formatting.Kind.VARCHAR;
        if (place.precision() != Placeholder.NONE && !takesPrecision) {
            throw Placeholder.invalid("a placeholder for " + kind + " takes no precision");
        }
    }

    private void write(Placeholder place, Operand operand, int row) {
        prefix.clear();
        digits.clear();
        switch (kinds.get(place.argument())) {
            case VARCHAR -> text(place, operand.bytes(row), operand.length(row));
            case DOUBLE -> floating(place, Double.longBitsToDouble(operand.word(row)));
            case INTEGER -> integer(place, operand.word(row));
            case BOOLEAN -> {
                if (place.type() == 0 || place.type() == 's') {
                    text(
                            place,
                            digits.append(operand.word(row) != 0 ? "true" : "false")
                                    .address(),
                            digits.length());
                } else {
                    integer(place, operand.word(row));
                }
            }
            case HUGEINT -> {
                int minus = Raw.getByte(operand.bytes(row)) == '-' ? 1 : 0;
                sign(place, minus == 1);
                digits.append(operand.bytes(row) + minus, operand.length(row) - minus);
                number(place);
            }
        }
    }

    private void text(Placeholder place, long text, int length) {
        int kept = place.precision() == Placeholder.NONE
                ? length
                : (int) (Utf8.skip(text, text + length, place.precision()) - text);
        int after = open(place, place.width() == 0 ? 0 : Utf8.count(text, kept), '<');
        result.append(text, kept);
        fill(place, after);
    }

    private void integer(Placeholder place, long value) {
        char type = place.type();
        if (type == 'c') {
            Strings.character(Math.clamp(value, -1, Integer.MAX_VALUE), requireNonNull(shortestOutput));
            text(place, Views.bytes(shortest.address()), Views.length(shortest.address()));
            return;
        }
        int bits = type == 'x' || type == 'X' ? 4 : type == 'o' ? 3 : type == 'b' || type == 'B' ? 1 : 0;
        boolean negative = value < 0 && !(printf && (bits > 0 || type == 'u'));
        long magnitude = negative ? -value : value;
        sign(place, negative);
        if (bits == 0 && magnitude >= 0) {
            digits.appendDigits(magnitude, place.precision());
        } else if (bits == 0) {
            digits.append(Long.toUnsignedString(magnitude));
        } else {
            if (place.alternate() && (bits != 3 || value != 0)) {
                prefix.append(bits == 3 ? "0" : "0" + type);
            }
            int count = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(magnitude | 1), bits);
            for (int at = Math.max(count, place.precision()) - 1; at >= 0; at--) {
                int digit = at >= count ? 0 : (int) (magnitude >>> (at * bits)) & ((1 << bits) - 1);
                digits.append((byte) (digit < 10 ? '0' + digit : (type == 'x' ? 'a' : 'A') + digit - 10));
            }
        }
        number(place);
    }

    private void floating(Placeholder place, double value) {
        sign(place, Double.compare(value, 0) < 0);
        if (!Double.isFinite(value)) {
            String word = Double.isNaN(value) ? "nan" : "inf";
            digits.append(Character.isUpperCase(place.type()) ? word.toUpperCase(Locale.ROOT) : word);
        } else if (place.type() == 0 && place.precision() == Placeholder.NONE) {
            NumberFormatter.ofDouble(Math.abs(value), requireNonNull(shortestOutput));
            digits.append(Views.bytes(shortest.address()), Views.length(shortest.address()));
        } else {
            FloatDigits.write(place, Math.abs(value), digits);
        }
        number(place);
    }

    private void sign(Placeholder place, boolean negative) {
        if (negative || place.sign() != 0) {
            prefix.append((byte) (negative ? '-' : place.sign()));
        }
    }

    /** Writes the prefix and the digits, of which the leading decimal ones may be grouped in threes. */
    private void number(Placeholder place) {
        int whole = 0;
        while (place.grouping() != 0
                && whole < digits.length()
                && Character.isDigit(Raw.getByte(digits.address() + whole))) {
            whole++;
        }
        int separators = Math.max(whole - 1, 0) / 3;
        int after = open(place, prefix.length() + digits.length() + separators, '>');
        int at = 0;
        for (; separators > 0; separators--) {
            int next = whole - 3 * separators;
            result.append(digits.address() + at, next - at).append((byte) place.grouping());
            at = next;
        }
        result.append(digits.address() + at, digits.length() - at);
        fill(place, after);
    }

    /** Writes the padding and the prefix that come first, and gives how much padding is left for the end. */
    private int open(Placeholder place, int characters, char usualAlign) {
        int missing = Math.max(place.width() - characters, 0);
        char align = place.align() == 0 ? usualAlign : place.align();
        int before = align == '<' ? 0 : align == '^' ? missing / 2 : missing;
        fill(place, align == '=' ? 0 : before);
        result.append(prefix.address(), prefix.length());
        fill(place, align == '=' ? before : 0);
        return missing - before;
    }

    private void fill(Placeholder place, int count) {
        byte[] fill = place.fill();
        for (long to = result.extend((long) count * fill.length), left = count; left != 0; left--) {
            for (byte each : fill) {
                Raw.putByte(to++, each);
            }
        }
    }
}
