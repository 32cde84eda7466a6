package dev.gatun.column;

import dev.gatun.memory.Raw;
import dev.gatun.type.CollectionType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.List;

/**
 * How a type's values lie inside a packed nested value, whose bytes order as the values do and of which none is a
 * prefix of another.
 *
 * <p>Each field or element is a mark, {@link #VALUE} or {@link #NULL}, and then its value. A struct is its fields, and
 * a list is its elements and then {@link #END}. Numbers and strings are as {@link PackedLeaves} writes them. A null
 * number is followed by zeros, so that all of a type are equally long.
 *
 * <p>Floats and intervals are written in the form that all equal ones share. A whole value of a type that has any
 * ends in {@link #END}. Only if that form lost something, such as the sign of a zero, does the value follow once more,
 * as it was given, and then {@link #AS_GIVEN}.
 *
 * @param width the bytes of a number, or 0 for any other type
 * @param parts a struct's fields, or the one element of a list or map
 */
record PackedForm(Type type, int width, List<PackedForm> parts) {
    static final byte END = 0;
    static final byte VALUE = 1;
    static final byte NULL = 2;
    static final byte AS_GIVEN = 1;

    static PackedForm of(Type type) {
        return switch (type) {
            case CollectionType list -> new PackedForm(type, 0, List.of(of(list.element())));
            case StructType struct ->
                new PackedForm(
                        type, 0, struct.parts().stream().map(PackedForm::of).toList());
            default -> new PackedForm(type, PackedLeaves.width(type), List.of());
        };
    }

    /** How many of a value's bytes take part in comparisons. Its type has floats or intervals. */
    static int normalLength(long view) {
        int length = Views.length(view);
        return Raw.getByte(Views.bytes(view) + length - 1) == AS_GIVEN ? length / 2 : length;
    }

    /** Where the field or element whose mark is at {@code mark} ends. */
    long skip(long mark) {
        long at = mark + 1;
        if (width > 0 || Raw.getByte(mark) == NULL) {
            return at + width;
        }
        if (type instanceof StructType) {
            for (int index = 0; index < parts.size(); index++) {
                at = parts.get(index).skip(at);
            }
            return at;
        }
        if (type instanceof CollectionType) {
            PackedForm element = parts.getFirst();
            while (Raw.getByte(at) != END) {
                at = element.skip(at);
            }
            return at + 1;
        }
        return PackedLeaves.endOfString(at) + 1;
    }
}
