package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar.DimensionContext;
import dev.gatun.sql.grammar.SqlGrammar.LiteralTypeContext;
import dev.gatun.sql.grammar.SqlGrammar.TypeContext;
import dev.gatun.sql.grammar.SqlGrammar.TypePartContext;
import dev.gatun.sql.grammar.SqlGrammar.ZoneOptionContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.typing.TypeRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns the words of a type into the type. */
final class TypeBinder {
    /** PostgreSQL's escape, hexadecimal and bit strings look like typed literals. */
    private static final Set<String> STRING_PREFIXES = Set.of("x", "b");

    private TypeBinder() {}

    static Type bind(TypeContext type) {
        Type result = type.typePart().isEmpty() ? scalar(type) : ofParts(type);
        for (DimensionContext dimension : type.dimension()) {
            Type element = result;
            Token number =
                    dimension.NUMBER() == null ? null : dimension.NUMBER().getSymbol();
            int size = number == null ? ListType.ANY_SIZE : Tokens.integer(number.getText(), number);
            result = Errors.locating(Tokens.position(dimension), () -> new ListType(element, size));
        }
        return result;
    }

    /** JSON is no type, but a value can be cast to text that holds it. */
    static Term cast(Term operand, TypeContext type, boolean lenient, Position position) {
        return !lenient && type.getText().equalsIgnoreCase("json")
                ? new Term.Call(Terms.CAST_TO_JSON, List.of(operand), position)
                : new Term.Cast(operand, bind(type), lenient, position);
    }

    private static Type ofParts(TypeContext type) {
        String name = Tokens.lowerCase(type.getStart());
        List<TypePartContext> parts = type.typePart();
        Position position = Tokens.position(type);
        if (name.equals("map") && parts.size() == 2 && parts.stream().allMatch(part -> part.field == null)) {
            Type key = bind(parts.getFirst().type());
            Type value = bind(parts.getLast().type());
            return Errors.locating(position, () -> new MapType(key, value));
        }
        if (!(name.equals("struct") || name.equals("row")) || parts.stream().anyMatch(part -> part.field == null)) {
            Type _ = named(name, List.of(), position);
            throw SyntaxErrors.unexpected(parts.getFirst().getStart(), "");
        }
        Set<String> names = new HashSet<>();
        List<Field> fields = new ArrayList<>();
        for (TypePartContext part : parts) {
            if (!names.add(Tokens.lowerCase(part.field))) {
                throw SyntaxErrors.unexpected(part.field, "The struct has this field twice.");
            }
            fields.add(new Field(Tokens.name(part.field), bind(part.type())));
        }
        return Errors.locating(position, () -> new StructType(fields));
    }

    private static Type scalar(TypeContext type) {
        List<Integer> parameters = type.NUMBER().stream()
                .map(number -> Tokens.integer(number.getText(), number.getSymbol()))
                .toList();
        String name = type.literalType() == null ? "interval" : name(type.literalType());
        return named(name + zone(type.zoneOption()), parameters, Tokens.position(type));
    }

    /** The type before a string, as in {@code DATE '2020-01-31'}. */
    static Type bind(LiteralTypeContext type) {
        String name = name(type);
        if (STRING_PREFIXES.contains(name)) {
            throw Errors.unsupported(Tokens.position(type), "a string with the prefix " + type.getText());
        }
        return named(name, List.of(), Tokens.position(type));
    }

    private static Type named(String name, List<Integer> parameters, Position position) {
        return Errors.locating(position, () -> TypeRules.typeNamed(name, parameters));
    }

    private static String name(LiteralTypeContext type) {
        return Tokens.lowerCase(type.getStart()) + (type.VARYING() == null ? "" : " varying") + zone(type.zoneOption());
    }

    private static String zone(@Nullable ZoneOptionContext option) {
        return option == null ? "" : " " + Tokens.lowerCase(option.getStart()) + " time zone";
    }
}
