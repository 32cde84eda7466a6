package dev.gatun.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.text.Ascii;
import dev.gatun.text.TextParser;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a flat column. Text takes any value: a string as it is, and anything else as its JSON. */
final class LeafBuilder extends Builder {
    private static final int FIRST_CAPACITY = 256;
    private static final Pattern SPARE_ZEROS = Pattern.compile("\\.\\d{6}0++(?!\\d)");

    private final Type type;
    private final TextParser cast;
    private final List<Retained> strings = new ArrayList<>();
    private final @Nullable Dates dates;
    private FlatColumn column;
    private Output out;

    /** The last string that was found to be of this date or time type. */
    private char[] model = new char[0];

    LeafBuilder(String path, Type type, Typing typing, Scratch scratch) {
        super(path, type, typing, scratch);
        this.type = type;
        this.cast = TextParser.of(type, typing.zone());
        boolean hasDate = type == PrimitiveType.DATE || type instanceof TimestampType;
        this.dates = hasDate && !typing.datePatterns().isEmpty() ? new Dates(typing.datePatterns(), scratch) : null;
        this.column = FlatColumn.allocate(type, FIRST_CAPACITY, scratch);
        this.out = new Output(column, scratch);
    }

    @Override
    boolean read(JsonParser parser, int row) throws IOException {
        if (row >= column.size()) {
            resize(ListColumn.offset(2L * row));
        }
        out.moveTo(row);
        JsonToken token = parser.currentToken();
        if (type == PrimitiveType.VARCHAR) {
            readText(parser, token);
        } else if (type == PrimitiveType.BIGINT && Numbers.isLong(parser)) {
            out.integer(parser.getLongValue());
        } else if (type == PrimitiveType.DOUBLE && token.isNumeric()) {
            out.floating(parser.getDoubleValue());
            return !typing.isInferred() || Numbers.isDouble(parser);
        } else if (type == PrimitiveType.BOOLEAN && token.isBoolean()) {
            out.integer(token == JsonToken.VALUE_TRUE ? 1 : 0);
        } else if (dates != null && token == JsonToken.VALUE_STRING) {
            String text = dates.inIso(parser.getText());
            return (!typing.isInferred() || holds(text)) && convert(text.toCharArray(), 0, text.length());
        } else {
            return !token.isStructStart()
                    && (!typing.isInferred() || isExactly(parser, token))
                    && convert(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
        }
        return true;
    }

    @Override
    Column finish(int size, @Nullable Buffer validity) {
        if (size > column.size()) {
            resize(size);
        }
        FlatColumn all = out.finish(null, strings);
        return all.slice(0, size, scratch).withValidity(validity);
    }

    private void resize(int capacity) {
        FlatColumn old = out.finish(null, List.of());
        strings.add(old.strings());
        column = FlatColumn.allocate(type, capacity, scratch);
        Raw.copy(old.address(), column.address(), old.data().size());
        out = new Output(column, scratch);
    }

    private void readText(JsonParser parser, JsonToken token) throws IOException {
        if (token.isStructStart()) {
            char[] json = compact(parser);
            long start = reserve(json.length);
            Ascii.commit(start, encode(json, 0, json.length, start), out);
        } else {
            long start = reserve(parser.getTextLength());
            Ascii.commit(start, encode(parser, start), out);
        }
    }

    private boolean convert(char[] text, int offset, int length) {
        // Never committed. A BLOB is decoded over it, and the decoder's writes stay behind its reads.
        long start = reserve(length);
        cast.parse(start, (int) (encode(text, offset, length, start) - start), out);
        return !out.isNull();
    }

    private long reserve(int characters) {
        return out.reserve(3L * characters);
    }

    /** Whether a cast would neither round the value nor change its kind. */
    private boolean isExactly(JsonParser parser, JsonToken token) throws IOException {
        if (ExactTypes.isExact(type)) {
            return token.isNumeric() && Numbers.hasScale(parser, ExactTypes.scale(type));
        }
        if (token != JsonToken.VALUE_STRING) {
            return false;
        }
        if (isLikeModel(parser)) {
            return true;
        }
        String text = parser.getText();
        if (!holds(text)) {
            return false;
        }
        // Zeros past the microseconds show nothing of the digits that other rows have there.
        if (!SPARE_ZEROS.matcher(text).find()) {
            model = text.toCharArray();
        }
        return true;
    }

    private boolean holds(String text) {
        return JsonTypes.unite(type, JsonTypes.ofString(text)).equals(type);
    }

    /** Whether the string differs from the model only in its digits, which the cast checks. */
    private boolean isLikeModel(JsonParser parser) throws IOException {
        boolean same = model.length > 0 && parser.getTextLength() == model.length;
        char[] text = parser.getTextCharacters();
        int offset = parser.getTextOffset();
        for (int index = 0; same && index < model.length; index++) {
            same = isDigit(model[index]) ? isDigit(text[offset + index]) : text[offset + index] == model[index];
        }
        return same;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    /** An object or array with no white space, and its numbers as they were written. */
    private static char[] compact(JsonParser parser) throws IOException {
        CharArrayWriter json = new CharArrayWriter();
        try (JsonGenerator generator = RowParser.JACKSON.createGenerator(json)) {
            int depth = 0;
            do {
                JsonToken token = depth == 0 ? parser.currentToken() : parser.nextToken();
                if (token.isNumeric()) {
                    generator.writeNumber(parser.getText());
                } else {
                    generator.copyCurrentEvent(parser);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (depth > 0);
        }
        return json.toCharArray();
    }

    private static long encode(JsonParser parser, long start) throws IOException {
        char[] text = parser.getTextCharacters();
        return encode(text, parser.getTextOffset(), parser.getTextLength(), start);
    }

    /** Writes UTF-8, of at most three bytes a character, and gives the address after it. */
    private static long encode(char[] text, int offset, int length, long start) {
        int all = 0;
        for (int index = 0; index < length; index++) {
            all |= text[offset + index];
            Raw.putByte(start + index, (byte) text[offset + index]);
        }
        if (all < 0x80) {
            return start + length;
        }
        ByteBuffer bytes = Raw.segment(start, 3L * length).asByteBuffer();
        if (StandardCharsets.UTF_8
                .newEncoder()
                .encode(CharBuffer.wrap(text, offset, length), bytes, true)
                .isError()) {
            throw new GatunException(ErrorCode.INVALID_DATA, "a string has an escape that is half of a surrogate pair");
        }
        return start + bytes.position();
    }
}
