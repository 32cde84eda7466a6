package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar.CopyOptionContext;
import dev.gatun.sql.grammar.SqlGrammar.CopyOptionsContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionContext;
import dev.gatun.sql.grammar.SqlGrammar.OptionFieldContext;
import dev.gatun.sql.grammar.SqlGrammar.OptionValueContext;
import dev.gatun.sql.grammar.SqlGrammar.ReaderContext;
import dev.gatun.sql.grammar.SqlGrammar.ReaderOptionContext;
import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;
import org.jspecify.annotations.Nullable;

/** Turns the options of COPY and of functions such as {@code read_csv} into the values of a {@link FileSpec}. */
final class OptionBinder {
    /** The functions that read files, and their formats. */
    private static final Map<String, String> READERS = Map.of(
            "read_arrow", "arrow",
            "read_csv", "csv",
            "read_csv_auto", "csv",
            "read_json", "json",
            "read_json_auto", "json",
            "read_ndjson", "json",
            "read_ndjson_auto", "json",
            "read_parquet", "parquet",
            "parquet_scan", "parquet");

    private final TermBinder terms;

    OptionBinder(TermBinder terms) {
        this.terms = terms;
    }

    /** Marks the calls, which take options where other table functions take only expressions. */
    static void markReaders(List<Token> tokens) {
        for (int index = 0; index + 1 < tokens.size(); index++) {
            if (tokens.get(index + 1).getType() == SqlTokens.OPEN
                    && tokens.get(index).getType() == SqlTokens.WORD
                    && READERS.containsKey(Tokens.lowerCase(tokens.get(index)))) {
                ((WritableToken) tokens.get(index)).setType(SqlTokens.READER);
            }
        }
    }

    Relation reader(ReaderContext call) {
        String function = Tokens.lowerCase(call.getStart());
        Map<String, Object> options = new LinkedHashMap<>();
        for (ReaderOptionContext option : call.readerOption()) {
            put(options, option.key, value(option.optionValue(), this::plain));
        }
        List<Object> locations = new ArrayList<>();
        call.optionValue().expression().forEach(path -> locations.add(terms.bind(path)));
        if (locations.isEmpty()) {
            throw SyntaxErrors.unexpected(call.optionValue().getStart(), "Expected a path or a list of paths.");
        }
        return new Relation.File(
                new FileSpec(locations, READERS.get(function), options), function, Tokens.position(call));
    }

    /** An option without a value is true. */
    static Map<String, Object> copyOptions(@Nullable CopyOptionsContext given) {
        Map<String, Object> options = new LinkedHashMap<>();
        for (CopyOptionContext option : given == null ? List.<CopyOptionContext>of() : given.copyOption()) {
            Object value = "true";
            if (option.columnNames() != null) {
                value = option.columnNames().name().stream().map(Tokens::name).toList();
            } else if (option.word != null) {
                value = Tokens.text(option.word);
            } else if (option.optionValue() != null) {
                value = value(option.optionValue(), OptionBinder::spelling);
            }
            put(options, option.key, value);
        }
        return options;
    }

    private static Object value(OptionValueContext value, Function<ExpressionContext, Object> plain) {
        if (value.list != null) {
            return value.expression().stream().map(plain).toList();
        }
        if (value.struct == null) {
            return plain.apply(value.expression(0));
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        for (OptionFieldContext field : value.optionField()) {
            if (fields.put(Tokens.text(field.key), plain.apply(field.expression())) != null) {
                throw SyntaxErrors.unexpected(field.key, "The field is given twice.");
            }
        }
        return fields;
    }

    /** A bare name stands for itself, as in {@code {zip: VARCHAR}}. */
    private Object plain(ExpressionContext value) {
        Term term = terms.bind(value);
        return term instanceof Term.Name name && name.qualifier() == null ? name.name() : term;
    }

    private static Object spelling(ExpressionContext value) {
        return value.getStart().equals(value.getStop()) ? Tokens.text(value.getStart()) : value.getText();
    }

    private static void put(Map<String, Object> options, Token key, Object value) {
        if (options.put(Tokens.name(key).toLowerCase(Locale.ROOT), value) != null) {
            throw SyntaxErrors.unexpected(key, "The option is given twice.");
        }
    }
}
