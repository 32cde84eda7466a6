package dev.gatun.function.library.nested;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.STRUCT;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Repetition;
import dev.gatun.function.nested.Access;
import dev.gatun.function.nested.Construction;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The functions of structs. Named arguments come as one struct. */
final class StructFunctions {
    private StructFunctions() {}

    static void define(FunctionRegistry table) {
        table.defineVariadic("struct_pack", ANY).bind(StructFunctions::pack);
        table.define("[] . struct_extract", STRUCT, VARCHAR).bind(StructFunctions::field);
        table.defineVariadic("struct_concat", STRUCT).bind(call -> merge(call, false));
        table.define("struct_insert", STRUCT, STRUCT).bind(call -> merge(call, false));
        table.define("struct_update", STRUCT, STRUCT).bind(call -> merge(call, true));
        table.define("struct_keys", STRUCT).bind(StructFunctions::keys);
    }

    static Expression fieldAt(Expression struct, int index) {
        return new Expression.ColumnCall(new Access.FieldOf((StructType) struct.type(), index), List.of(struct));
    }

    /** The arguments are names and values in turn. */
    private static Expression pack(Invocation call) {
        Members members = new Members(false);
        for (int index = 0; index < call.arguments().size(); index += 2) {
            if (index + 1 == call.arguments().size()
                    || !(call.argument(index) instanceof Expression.Literal(Value.Bytes name))) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "each field needs a name, as in struct_pack(a := 1)");
            }
            members.put(name.text(), call.argument(index + 1));
        }
        return members.struct();
    }

    private static Expression merge(Invocation call, boolean replaces) {
        Members members = new Members(replaces);
        for (Expression struct : call.arguments()) {
            List<Field> fields = ((StructType) struct.type()).fields();
            boolean isPacked = struct instanceof Expression.ColumnCall(Construction.MakeStruct _, List<Expression> _);
            Expression whole = isPacked || fields.size() < 2 ? struct : Repetition.again(struct, call.name());
            for (int index = 0; index < fields.size(); index++) {
                members.put(
                        fields.get(index).name(), isPacked ? struct.children().get(index) : fieldAt(whole, index));
            }
        }
        return members.struct();
    }

    private static Expression field(Invocation call) {
        StructType struct = (StructType) call.type(0);
        String name = call.constant(1, "the field's name") instanceof Value.Bytes text ? text.text() : "NULL";
        int index = struct.indexOf(name);
        if (index < 0) {
            throw new GatunException(ErrorCode.NOT_FOUND, "field \"" + name + "\" not found in " + struct);
        }
        return fieldAt(call.argument(0), index);
    }

    private static Expression keys(Invocation call) {
        ListType type = new ListType(PrimitiveType.VARCHAR);
        List<Expression> names = ((StructType) call.type(0))
                .fields().stream().map(field -> Constants.of(field.name())).toList();
        return new Expression.Case(
                List.of(new Expression.IsNull(call.argument(0))),
                List.of(Constants.nullOf(type)),
                new Expression.ColumnCall(new Construction.MakeList(type), names));
    }

    /** The fields of a struct to be, whose names differ in more than case. */
    private static final class Members {
        private final boolean replaces;
        private final Map<String, Field> fields = new LinkedHashMap<>();
        private final Map<String, Expression> values = new LinkedHashMap<>();

        Members(boolean replaces) {
            this.replaces = replaces;
        }

        void put(String name, Expression value) {
            String key = name.toLowerCase(Locale.ROOT);
            if (fields.put(key, new Field(name, value.type())) != null && !replaces) {
                throw new GatunException(ErrorCode.ALREADY_EXISTS, "the struct has the field \"" + name + "\" twice");
            }
            values.put(key, value);
        }

        Expression struct() {
            return new Expression.ColumnCall(
                    new Construction.MakeStruct(new StructType(List.copyOf(fields.values()))),
                    List.copyOf(values.values()));
        }
    }
}
