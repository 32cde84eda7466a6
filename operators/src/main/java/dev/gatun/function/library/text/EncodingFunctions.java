package dev.gatun.function.library.text;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.BLOB;
import static dev.gatun.function.Parameter.HUGEINT;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.UBIGINT;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Parameter;
import dev.gatun.function.text.Digest;
import dev.gatun.function.text.Digits;
import dev.gatun.function.text.Encodings;
import dev.gatun.function.text.Formatting;
import dev.gatun.function.text.Uuids;
import dev.gatun.function.text.ValueHash;
import dev.gatun.loop.PerWorker;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;

/** The functions that write values as text in some code, read them back, or hash them. */
final class EncodingFunctions {
    private EncodingFunctions() {}

    static void define(FunctionRegistry table) {
        defineDigits(table, "hex to_hex", "unhex from_hex", 4);
        defineDigits(table, "bin to_binary", "unbin from_binary", 1);
        table.define("hex to_hex", BLOB).total(VARCHAR, Digits.class, "ofBytes", 4);
        table.define("to_base", BIGINT, INTEGER, INTEGER)
                .orLast(Constants.of(PrimitiveType.INTEGER, 0))
                .as(Behavior.CAN_FAIL, VARCHAR, Digits.class, "inBase");
        table.define("format_bytes formatreadablesize", BIGINT).total(VARCHAR, Digits.class, "size", 1024);
        table.define("formatreadabledecimalsize", BIGINT).total(VARCHAR, Digits.class, "size", 1000);
        table.defineVariadic("format printf", ANY).bind(EncodingFunctions::format);

        Class<?> owner = Encodings.class;
        table.define("to_base64 base64", BLOB).total(VARCHAR, owner, "toBase64");
        table.define("from_base64", VARCHAR).as(Behavior.CAN_FAIL, BLOB, owner, "fromBase64");
        table.define("url_encode", VARCHAR).total(VARCHAR, owner, "toUrl");
        table.define("url_decode", VARCHAR).as(Behavior.CAN_FAIL, VARCHAR, owner, "fromUrl");
        table.define("encode", VARCHAR).bind(call -> new Expression.Retype(call.argument(0), PrimitiveType.BLOB));
        table.define("decode", BLOB, VARCHAR).orLast(Constants.of("strict")).bind(EncodingFunctions::decode);

        for (Parameter type : List.of(VARCHAR, BLOB)) {
            Digest.Algorithm md5 = new Digest.Algorithm("MD5");
            table.define("md5", type).total(VARCHAR, Digest.class, "hex", md5);
            table.define("sha1", type).total(VARCHAR, Digest.class, "hex", new Digest.Algorithm("SHA-1"));
            table.define("sha256", type).total(VARCHAR, Digest.class, "hex", new Digest.Algorithm("SHA-256"));
            table.define("md5_number_upper", type).total(UBIGINT, Digest.class, "word", md5, 0);
            table.define("md5_number_lower", type).total(UBIGINT, Digest.class, "word", md5, Long.BYTES);
        }
        table.define("md5_number", ANY).bind(_ -> {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED,
                    "md5_number is not supported, as no type holds 128 unsigned bits; use md5_number_lower and md5_number_upper");
        });
        table.defineVariadic("hash", ANY).bind(call -> new Expression.ColumnCall(new ValueHash(), call.arguments()));
        table.define("uuid gen_random_uuid uuidv4")
                .as(Behavior.VOLATILE, VARCHAR, Uuids.class, "next", PerWorker.of(Uuids.class), 4);
        table.define("uuidv7").as(Behavior.VOLATILE, VARCHAR, Uuids.class, "next", PerWorker.of(Uuids.class), 7);
    }

    private static void defineDigits(FunctionRegistry table, String writers, String readers, int bits) {
        table.define(writers, VARCHAR).total(VARCHAR, Digits.class, "ofBytes", bits);
        table.define(writers, BIGINT).total(VARCHAR, Digits.class, "ofLong", bits);
        table.define(writers, HUGEINT).total(VARCHAR, Digits.class, "ofWide", bits);
        table.define(readers, VARCHAR).as(Behavior.CAN_FAIL, BLOB, Digits.class, "toBytes", bits);
    }

    private static Expression decode(Invocation call) {
        String name = TextFunctions.setting(call, 1, "the mode");
        for (Encodings.OnInvalid mode : Encodings.OnInvalid.values()) {
            if (mode.name().equalsIgnoreCase(name)) {
                return call.with(call.argument(0)).canFail(PrimitiveType.VARCHAR, Encodings.class, "decode", mode);
            }
        }
        throw new GatunException(
                ErrorCode.INVALID_ARGUMENT, "the mode in decode must be 'strict', 'replace' or 'ignore'");
    }

    private static Expression format(Invocation call) {
        List<Formatting.Kind> kinds = new ArrayList<>();
        List<Expression> arguments =
                new ArrayList<>(List.of(call.casts().cast(call.argument(0), PrimitiveType.VARCHAR)));
        for (Expression value : call.arguments().subList(1, call.arguments().size())) {
            kinds.add(kindOf(value.type()));
            arguments.add(call.casts().cast(value, kinds.getLast().passedAs));
        }
        return new Expression.ColumnCall(new Formatting(call.name(), kinds, null), arguments);
    }

    private static Formatting.Kind kindOf(Type type) {
        return switch (type) {
            case PrimitiveType.BOOLEAN -> Formatting.Kind.BOOLEAN;
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE -> Formatting.Kind.DOUBLE;
            case PrimitiveType.UBIGINT -> Formatting.Kind.HUGEINT;
            case DecimalType decimal ->
                decimal.equals(DecimalType.WIDEST_INTEGER) ? Formatting.Kind.HUGEINT : Formatting.Kind.DOUBLE;
            default -> ExactTypes.isInteger(type) ? Formatting.Kind.INTEGER : Formatting.Kind.VARCHAR;
        };
    }
}
