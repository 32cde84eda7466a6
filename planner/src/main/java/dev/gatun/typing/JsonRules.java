package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Invocation;
import dev.gatun.function.library.json.JsonConversion;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code from_json}, which needs the names of types. */
final class JsonRules {
    static final List<String> NAMES =
            List.of("from_json", "json_transform", "from_json_strict", "json_transform_strict");

    private static final Pattern TYPE = Pattern.compile(
            "\\s*([\\w ]*?\\w)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?((?:\\[])*+)\\s*");

    private JsonRules() {}

    static Expression fromJson(Invocation call) {
        if (call.arguments().size() != 2
                || (call.type(0) != PrimitiveType.VARCHAR && call.type(0) != PrimitiveType.NULL)
                || !(call.constant(1, "the structure") instanceof Value.Bytes structure)) {
            throw Overloads.mismatch(call.name(), call.arguments(), "; it takes JSON text and a structure");
        }
        JsonConversion conversion = new JsonConversion(call, !call.name().endsWith("_strict"));
        return conversion.convert(
                call.casts().cast(call.argument(0), PrimitiveType.VARCHAR),
                conversion.typeOf(structure.text(), JsonRules::type, 0));
    }

    private static Type type(String text) {
        Matcher parts = TYPE.matcher(text);
        if (!parts.matches()) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED, "the type " + text + " is not supported in a JSON structure");
        }
        Type type = TypeNames.resolve(
                parts.group(1),
                Stream.of(parts.group(2), parts.group(3))
                        .filter(Objects::nonNull)
                        .map(Integer::valueOf)
                        .toList());
        for (int brackets = 0; brackets < parts.group(4).length(); brackets += 2) {
            type = new ListType(type);
        }
        return type;
    }
}
