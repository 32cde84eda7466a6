package dev.gatun.function.library.text;

import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.text.Like;
import dev.gatun.function.text.Strings;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE. A constant pattern is taken apart once, and becomes the cheapest test that means the same. */
final class LikeOperators {
    private LikeOperators() {}

    static void define(FunctionRegistry table) {
        table.define("like ilike", VARCHAR, VARCHAR).bind(LikeOperators::bind);
        table.define("like ilike", VARCHAR, VARCHAR, VARCHAR).bind(LikeOperators::bind);
    }

    private static Expression bind(Invocation call) {
        Expression text = call.argument(0);
        Expression pattern = call.argument(1);
        boolean escaped = call.arguments().size() == 3;
        if (escaped) {
            pattern = call.with(pattern, call.argument(2))
                    .named("escape")
                    .canFail(PrimitiveType.VARCHAR, Like.class, "withStandardEscape");
        }
        if (call.name().equals("ilike")) {
            text = lower(call.with(text));
            pattern = lower(call.with(pattern));
        }
        Invocation like = call.with(text, pattern).named("like");
        List<byte[]> pieces =
                Constants.tryValue(pattern) instanceof Value.Bytes it ? pieces(it.bytes(), escaped) : null;
        return pieces == null ? like.total(PrimitiveType.BOOLEAN, Like.class, "matches", escaped) : match(like, pieces);
    }

    private static Expression lower(Invocation call) {
        return call.named("lower").total(PrimitiveType.VARCHAR, Strings.class, "changeCase", false);
    }

    /** The literal pieces around and between the {@code %} signs, or null if the pattern has a {@code _}. */
    private static @Nullable List<byte[]> pieces(byte[] pattern, boolean escaped) {
        List<byte[]> pieces = new ArrayList<>();
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        int at = 0;
        while (at < pattern.length) {
            byte next = pattern[at++];
            if (next == '_') {
                return null;
            } else if (next != '%') {
                piece.write(escaped && next == Like.ESCAPE ? pattern[at++] : next);
            } else if (pieces.isEmpty() || piece.size() > 0) {
                pieces.add(piece.toByteArray());
                piece.reset();
            }
        }
        pieces.add(piece.toByteArray());
        return pieces;
    }

    private static Expression match(Invocation like, List<byte[]> pieces) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        pieces.forEach(joined::writeBytes);
        Expression literals = new Expression.Literal(new Value.Bytes(PrimitiveType.VARCHAR, joined.toByteArray()));
        if (pieces.size() == 1) {
            return new Expression.Compare(Comparison.EQUAL, like.argument(0), literals);
        }
        Invocation call = like.with(like.argument(0), literals);
        Type result = PrimitiveType.BOOLEAN;
        boolean freeStart = pieces.getFirst().length == 0;
        boolean freeEnd = pieces.getLast().length == 0;
        if (pieces.size() == 2 && freeEnd) {
            return call.named("starts_with").total(result, Strings.class, "startsWith");
        }
        if (pieces.size() == 2 && freeStart) {
            return call.named("ends_with").total(result, Strings.class, "endsWith");
        }
        if (pieces.size() == 3 && freeStart && freeEnd) {
            return call.named("contains").total(result, Strings.class, "contains");
        }
        Like.Pieces lengths =
                new Like.Pieces(pieces.stream().mapToInt(piece -> piece.length).toArray());
        return call.named("like_pieces").total(result, Like.class, "matchesPieces", lengths);
    }
}
