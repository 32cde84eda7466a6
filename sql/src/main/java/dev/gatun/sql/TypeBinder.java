package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar.LiteralTypeContext;
import dev.gatun.sql.grammar.SqlGrammar.TypeContext;
import dev.gatun.sql.grammar.SqlGrammar.ZoneOptionContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.type.Type;
import dev.gatun.typing.TypeRules;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the words of a type into the type. */
final class TypeBinder {
    /** PostgreSQL's escape, hexadecimal and bit strings look like typed literals. */
    private static final Set<String> STRING_PREFIXES = Set.of("e", "x", "b");

    private TypeBinder() {}

    static Type bind(TypeContext type) {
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
