package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Comparison;
import dev.gatun.sql.grammar.SqlGrammar.ComprehensionContext;
import dev.gatun.sql.grammar.SqlGrammar.EntriesContext;
import dev.gatun.sql.grammar.SqlGrammar.EntryContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionsContext;
import dev.gatun.sql.grammar.SqlGrammar.ListContext;
import dev.gatun.sql.grammar.SqlGrammar.NamedContext;
import dev.gatun.sql.grammar.SqlGrammar.NamesContext;
import dev.gatun.sql.grammar.SqlGrammar.SliceContext;
import dev.gatun.sql.grammar.SqlGrammar.SubscriptContext;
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
        List<Term> elements = terms.bind(list.expressions());
        if (list.comprehension() == null) {
            return new Term.Call("list_value", elements, position);
        }
        if (elements.size() > 1) {
            throw SyntaxErrors.unexpected(list.comprehension().getStart(), "Only one expression can come before it.");
        }
        return comprehension(elements.getFirst(), list.comprehension(), position);
    }

    private Term comprehension(Term element, ComprehensionContext loop, Position position) {
        Term list = terms.bind(loop.list);
        if (loop.condition != null && loop.names().name().size() > 1) {
            // The second name counts the elements before any is dropped.
            Term oneOrNone = new Term.Case(
                    List.of(terms.bind(loop.condition)),
                    List.of(new Term.Call("list_value", List.of(element), position)),
                    new Term.Call("list_value", List.of(), position),
                    position);
            Term lists = new Term.Call("list_transform", List.of(list, lambda(loop.names(), oneOrNone)), position);
            return new Term.Call("flatten", List.of(lists), position);
        }
        if (loop.condition != null) {
            list = new Term.Call(
                    "list_filter", List.of(list, lambda(loop.names(), terms.bind(loop.condition))), position);
        }
        return new Term.Call("list_transform", List.of(list, lambda(loop.names(), element)), position);
    }

    Term lambda(NamesContext parameters, Term body) {
        return new Term.Lambda(
                parameters.name().stream().map(Tokens::name).toList(), body, Tokens.position(parameters));
    }

    Term subscript(SubscriptContext subscript, Position position) {
        Term operand = terms.bind(subscript.value());
        SliceContext slice = subscript.slice();
        if (slice == null && subscript.first == null) {
            throw SyntaxErrors.unexpected(subscript.getStop(), "Expected a position or a slice.");
        }
        if (slice == null) {
            return new Term.Call("[]", List.of(operand, terms.bind(subscript.first)), position);
        }
        Term step = slice.step == null ? null : terms.bind(slice.step);
        List<Term> arguments = new ArrayList<>(List.of(
                operand,
                subscript.first == null ? end("1", "-1", step, position) : terms.bind(subscript.first),
                slice.last == null ? end("-1", "1", step, position) : terms.bind(slice.last)));
        if (step != null) {
            arguments.add(step);
        }
        return new Term.Call("array_slice", arguments, position);
    }

    /** The end at which a slice starts or stops if it does not say, which depends on the way that it goes. */
    private static Term end(String forwards, String backwards, @Nullable Term step, Position position) {
        Term usual = new Term.Numeral(forwards, position);
        if (step == null) {
            return usual;
        }
        Term goesBack = new Term.Compare(Comparison.LESS, step, new Term.Numeral("0", position), position);
        return new Term.Case(List.of(goesBack), List.of(new Term.Numeral(backwards, position)), usual, position);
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

    /** A call of one of the functions that take named arguments, or null for any other. */
    @Nullable
    Term call(String name, @Nullable ExpressionsContext arguments, Position position) {
        boolean addsFields = name.equals("struct_insert") || name.equals("struct_update");
        if (arguments == null || !(addsFields || name.equals("struct_pack") || name.equals("unnest"))) {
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
        if (addsFields) {
            Term added = struct(keys.subList(1, keys.size()), values.subList(1, values.size()), position);
            return new Term.Call(name, List.of(values.getFirst(), added), position);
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
