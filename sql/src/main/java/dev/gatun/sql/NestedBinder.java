package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar.EntriesContext;
import dev.gatun.sql.grammar.SqlGrammar.EntryContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionsContext;
import dev.gatun.sql.grammar.SqlGrammar.ListContext;
import dev.gatun.sql.grammar.SqlGrammar.NamedContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Binds the syntax of lists, structs and maps, all of which stands for calls. */
final class NestedBinder {
    private final TermBinder terms;

    NestedBinder(TermBinder terms) {
        this.terms = terms;
    }

    Term list(ListContext list, Position position) {
        checkWord(list.prefix, "array");
        return new Term.Call("list_value", terms.bind(list.expressions()), position);
    }

    Term entries(EntriesContext literal, Position position) {
        checkWord(literal.prefix, "map");
        List<Term> keys = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (EntryContext entry : literal.entry()) {
            keys.add(terms.bind(entry.expression(0)));
            values.add(terms.bind(entry.expression(1)));
        }
        if (literal.prefix == null) {
            return struct(keys, values, position);
        }
        return new Term.Call(
                "map",
                List.of(new Term.Call("list_value", keys, position), new Term.Call("list_value", values, position)),
                position);
    }

    /** A call of one of the two functions that take named arguments, or null for any other. */
    @Nullable
    Term call(String name, @Nullable ExpressionsContext arguments, Position position) {
        if (arguments == null || !(name.equals("struct_pack") || name.equals("unnest"))) {
            return null;
        }
        List<Term> keys = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (ExpressionContext argument : arguments.expression()) {
            NamedContext named = TermBinder.only(argument) instanceof NamedContext it ? it : null;
            Term value = terms.bind(named == null ? argument : named.expression());
            keys.add(named == null ? value : new Term.Name(null, Tokens.name(named.name()), Tokens.position(named)));
            values.add(value);
        }
        if (name.equals("struct_pack")) {
            return struct(keys, values, position);
        }
        if (values.size() == 2
                && keys.getLast() instanceof Term.Name key
                && key.name().equalsIgnoreCase("recursive")) {
            boolean off =
                    values.getLast() instanceof Term.Constant it && it.value().equals(Value.FALSE);
            return new Term.Call(name, off ? values.subList(0, 1) : values, position);
        }
        if (values.size() > 1) {
            throw Errors.at(
                    position, ErrorCode.INVALID_ARGUMENT, "UNNEST takes one list or struct, and recursive := true");
        }
        return new Term.Call(name, values, position);
    }

    private static Term struct(List<Term> keys, List<Term> values, Position position) {
        List<Term> arguments = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            Term key = keys.get(index);
            arguments.add(
                    switch (key) {
                        case Term.Name name -> new Term.Constant(Value.of(name.name()), name.position());
                        case Term.Constant constant when constant.value().type() == PrimitiveType.VARCHAR -> key;
                        default ->
                            throw Errors.at(key.position(), ErrorCode.SYNTAX, "syntax error: a field needs a name");
                    });
            arguments.add(values.get(index));
        }
        return new Term.Call("struct_pack", arguments, position);
    }

    private static void checkWord(@Nullable Token prefix, String expected) {
        if (prefix != null && !prefix.getText().equalsIgnoreCase(expected)) {
            throw SyntaxErrors.unexpected(prefix, "");
        }
    }
}
