package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.gatun.csv.value.DatePattern;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.scalar.Zone;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.io.IOException;
import java.util.List;

/**
 * How values are made to fit their columns.
 *
 * @param isInferred whether the types come from a sample, so that nothing may be rounded or left out to fit them.
 *     Types that the user gave convert values as a cast does
 * @param zone where an instant that names none is read
 * @param datePatterns the forms of dates, besides ISO 8601
 */
record Typing(boolean isInferred, Zone zone, List<DatePattern> datePatterns) {
    private static final String ADVICE =
            ". Infer the types from the whole file with sample_size = -1, or give them with the option columns";
    private static final int SHOWN_CHARACTERS = 60;

    /** The error for a value, which the parser is at, that its column cannot hold. */
    GatunException misfit(JsonParser parser, String path, Type type) throws IOException {
        String value = switch (parser.currentToken()) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "a list";
            case VALUE_STRING, FIELD_NAME -> "\"" + shown(parser.getText()) + "\"";
            default -> shown(parser.getText());
        };
        String fault = !isInferred
                ? "cannot be read as " + type
                : type == PrimitiveType.NULL
                        ? "the sample had only nulls there" + ADVICE
                        : "does not fit the inferred type " + shown(type.toString()) + ADVICE;
        return new GatunException(
                ErrorCode.CONVERSION,
                "\"%s\" is %s, %s %s".formatted(path, value, type == PrimitiveType.NULL ? "but" : "which", fault));
    }

    static GatunException lateKey(String path) {
        return new GatunException(ErrorCode.CONVERSION, "the key \"" + path + "\" is in no sampled row" + ADVICE);
    }

    static GatunException repeatedKey(String key) {
        return new GatunException(ErrorCode.INVALID_DATA, "an object has the key \"" + shown(key) + "\" twice");
    }

    static GatunException mixedRows() {
        return new GatunException(
                ErrorCode.INVALID_DATA, "this row is not of the same kind as the others: only some rows are objects");
    }

    private static String shown(String text) {
        return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    }
}
