package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one type in which several expressions meet, as branches, as rows of a column or in a comparison. */
final class CommonType {
    private static final List<Type> SIGNED_INTEGERS =
            List.of(PrimitiveType.SMALLINT, PrimitiveType.INTEGER, PrimitiveType.BIGINT, DecimalType.WIDEST_INTEGER);

    private CommonType() {}

    static Type of(List<Expression> expressions) {
        return fold(expressions, CommonType::mix);
    }

    /** As {@link #of}, but text takes any other type in. */
    static Type unite(List<Type> types) {
        return types.contains(PrimitiveType.VARCHAR)
                ? PrimitiveType.VARCHAR
                : types.stream().reduce(PrimitiveType.NULL, (left, right) -> {
                    Type nested = ofNested(left, right, (first, second) -> unite(List.of(first, second)));
                    return nested != null ? nested : mix(left, right);
                });
    }

    /** As {@link #of}, but never giving up a decimal's digits. A test of equality also reads text as any type. */
    static Type toCompare(List<Expression> expressions, boolean equality) {
        return fold(expressions, (left, right) -> toCompare(left, right, equality));
    }

    private static Type mix(Type left, Type right) {
        Type common = combine(left, right, CommonType::mix);
        if (common == null) {
            throw mismatch("cannot mix " + left + " and " + right);
        }
        return common;
    }

    private static Type toCompare(Type left, Type right, boolean equality) {
        BinaryOperator<Type> ofParts = (first, second) -> toCompare(first, second, equality);
        Type common = combine(left, right, ofParts);
        if (common == null && equality) {
            common = left == PrimitiveType.VARCHAR || right == PrimitiveType.VARCHAR
                    ? (left == PrimitiveType.VARCHAR ? right : left)
                    : combine(asNumber(left), asNumber(right), ofParts);
        }
        if (common instanceof DecimalType decimal && ExactTypes.isExact(left) && ExactTypes.isExact(right)) {
            return new DecimalType(decimal.precision(), Math.max(ExactTypes.scale(left), ExactTypes.scale(right)));
        }
        if (common == null) {
            throw mismatch("cannot compare " + left + " with " + right);
        }
        return common;
    }

    /** Null unless both are lists, both maps or both structs. Structs meet by name, with the fields of both. */
    private static @Nullable Type ofNested(Type left, Type right, BinaryOperator<Type> ofParts) {
        if (left instanceof ListType first && right instanceof ListType second) {
            int size = first.fixedSize() == second.fixedSize() ? first.fixedSize() : ListType.ANY_SIZE;
            return new ListType(ofParts.apply(first.element(), second.element()), size);
        }
        if (left instanceof MapType first && right instanceof MapType second) {
            return new MapType(ofParts.apply(first.key(), second.key()), ofParts.apply(first.value(), second.value()));
        }
        if (!(left instanceof StructType first && right instanceof StructType second)) {
            return null;
        }
        if (first.isRowFor(second) || second.isRowFor(first)) {
            List<Field> named = (first.isRowFor(second) ? second : first).fields();
            return new StructType(IntStream.range(0, named.size())
                    .mapToObj(index -> new Field(
                            named.get(index).name(),
                            ofParts.apply(
                                    first.fields().get(index).type(),
                                    second.fields().get(index).type())))
                    .toList());
        }
        List<Field> fields = new ArrayList<>(first.fields());
        for (Field field : left.equals(right) ? List.<Field>of() : second.fields()) {
            int index = first.indexOf(field.name());
            if (index < 0) {
                fields.add(field);
            } else {
                Field known = fields.get(index);
                fields.set(index, new Field(known.name(), ofParts.apply(known.type(), field.type())));
            }
        }
        return new StructType(fields);
    }

    private static Type asNumber(Type type) {
        return type == PrimitiveType.BOOLEAN ? PrimitiveType.TINYINT : type;
    }

    private static Type fold(List<Expression> expressions, BinaryOperator<Type> combiner) {
        Type common = PrimitiveType.NULL;
        boolean anyText = false;
        Expression loneLiteral = null;
        for (int index = 0; index < expressions.size(); index++) {
            Expression next = expressions.get(index);
            Type type = next.type();
            if (Coercion.isStringLiteral(next)) {
                anyText = true;
            } else if (loneLiteral != null && Coercion.literalFits(loneLiteral, type)) {
                common = Coercion.isIntegerLiteral(next) ? combiner.apply(common, type) : type;
            } else if (!Coercion.literalFits(next, common)) {
                common = common == PrimitiveType.NULL ? type : combiner.apply(common, type);
            }
            // A literal that has met another operand has settled on a type.
            loneLiteral = index == 0 && Coercion.isIntegerLiteral(next) ? next : null;
        }
        return anyText && common == PrimitiveType.NULL ? PrimitiveType.VARCHAR : common;
    }

    private static @Nullable Type combine(Type left, Type right, BinaryOperator<Type> ofParts) {
        if (left.equals(right)) {
            return left;
        }
        if (left instanceof NestedType && right instanceof NestedType) {
            return ofNested(left, right, ofParts);
        }
        if (ExactTypes.isExact(left) && ExactTypes.isExact(right)) {
            return ofExact(left, right);
        }
        if (left instanceof TimestampType first && right instanceof TimestampType second) {
            String zone = first.isInstant() ? first.zone() : second.zone();
            return new TimestampType(finer(first.resolution(), second.resolution()), zone);
        }
        if (left instanceof TimeType first && right instanceof TimeType second) {
            return new TimeType(finer(first.resolution(), second.resolution()));
        }
        if (left instanceof DurationType && right instanceof DurationType) {
            return PrimitiveType.INTERVAL;
        }
        return yieldsTo(left, right) ? right : yieldsTo(right, left) ? left : null;
    }

    private static boolean yieldsTo(Type from, Type to) {
        boolean integer = ExactTypes.isInteger(to) || to.equals(DecimalType.WIDEST_INTEGER);
        return from == PrimitiveType.NULL
                || (from == PrimitiveType.BOOLEAN && integer)
                || Coercion.isImplicit(from, to);
    }

    private static Type ofExact(Type left, Type right) {
        if (ExactTypes.isInteger(left) && ExactTypes.isInteger(right)) {
            return Stream.concat(Stream.of(left, right), SIGNED_INTEGERS.stream())
                    .filter(type -> ExactTypes.widens(left, type) && ExactTypes.widens(right, type))
                    .findFirst()
                    .orElseThrow();
        }
        int whole = Math.max(ExactTypes.wholeDigits(left), ExactTypes.wholeDigits(right));
        int scale = Math.max(ExactTypes.scale(left), ExactTypes.scale(right));
        // Past 38 digits two fractions give up places. An integer, whose digits are rarely all used, takes none away.
        if (ExactTypes.scale(left) > 0 && ExactTypes.scale(right) > 0) {
            scale = Math.min(scale, DecimalType.MAX_PRECISION - whole);
        }
        return new DecimalType(Math.min(whole + scale, DecimalType.MAX_PRECISION), scale);
    }

    private static Resolution finer(Resolution first, Resolution second) {
        return first.compareTo(second) >= 0 ? first : second;
    }

    private static GatunException mismatch(String problem) {
        return new GatunException(ErrorCode.TYPE_MISMATCH, problem + "; add a cast");
    }
}
