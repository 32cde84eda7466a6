package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.Type;

/** Maps the Arrow types that have children. One that holds a type which the engine lacks is opaque as a whole. */
final class NestedTypeReader {
    private NestedTypeReader() {}

    static Encoding read(Field field) {
        List<Encoding> children = new ArrayList<>();
        for (int index = 0; index < field.childrenLength(); index++) {
            children.add(TypeReader.encoding(field.children(index)));
            if (children.getLast() instanceof Encoding.Opaque opaque) {
                return opaque;
            }
        }
        try {
            return of(field, children);
        } catch (GatunException failure) {
            if (failure.code() != ErrorCode.LIMIT_EXCEEDED) {
                throw failure;
            }
            return new Encoding.Opaque(new OpaqueType("NESTED (" + failure.getMessage() + ")"));
        }
    }

    private static Encoding of(Field field, List<Encoding> children) {
        byte kind = field.typeType();
        if (kind == Type.Struct_) {
            List<dev.gatun.type.Field> fields = new ArrayList<>();
            for (Encoding child : children) {
                String name =
                        Objects.requireNonNullElse(field.children(fields.size()).name(), "");
                fields.add(new dev.gatun.type.Field(name, child.type()));
            }
            return new Encoding.Fields(new StructType(fields), children);
        }
        if (kind == Type.RunEndEncoded) {
            check(children.size() == 2
                    && children.getFirst() instanceof Encoding.Plain ends
                    && ends.layout().fitsLong());
            return new Encoding.Runs(children);
        }
        check(children.size() == 1);
        Encoding element = children.getFirst();
        if (kind == Type.Map) {
            check(element instanceof Encoding.Fields && element.children().size() == 2);
            MapType map = new MapType(
                    element.children().getFirst().type(),
                    element.children().getLast().type());
            Encoding entries = new Encoding.Fields(map.element(), element.children());
            return new Encoding.Lists(map, Encoding.Lists.Kind.OFFSETS, Integer.BYTES, entries);
        }
        if (kind == Type.FixedSizeList) {
            int size = TypeReader.details(field, new FixedSizeList()).listSize();
            check(size >= 0);
            return new Encoding.Lists(new ListType(element.type(), size), Encoding.Lists.Kind.FIXED, size, element);
        }
        return new Encoding.Lists(
                new ListType(element.type()),
                kind == Type.ListView || kind == Type.LargeListView
                        ? Encoding.Lists.Kind.VIEWS
                        : Encoding.Lists.Kind.OFFSETS,
                kind == Type.LargeList || kind == Type.LargeListView ? Long.BYTES : Integer.BYTES,
                element);
    }

    private static void check(boolean sound) {
        if (!sound) {
            throw Corrupt.data("a field does not have the children or the size that its type calls for");
        }
    }
}
