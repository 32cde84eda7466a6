package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar.CopyContext;
import dev.gatun.sql.grammar.SqlGrammar.CopyOptionContext;
import dev.gatun.sql.grammar.SqlGrammar.CreateViewContext;
import dev.gatun.sql.grammar.SqlGrammar.DropViewContext;
import dev.gatun.sql.grammar.SqlGrammar.ExplainContext;
import dev.gatun.sql.grammar.SqlGrammar.QueryStatementContext;
import dev.gatun.sql.grammar.SqlGrammar.SetContext;
import dev.gatun.sql.grammar.SqlGrammar.StatementContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/** Turns a statement's parse tree into syntax. */
final class StatementBinder {
    private final ParameterNumbers parameters;
    private final QueryBinder queries;

    StatementBinder(ParameterNumbers parameters) {
        this.parameters = parameters;
        this.queries = new QueryBinder(new TermBinder(parameters));
    }

    Statement bind(StatementContext statement) {
        return switch (statement) {
            case QueryStatementContext query -> new Statement.Query(queries.bind(query.query()));
            case ExplainContext explain -> new Statement.Explain(queries.bind(explain.query()));
            case CreateViewContext view -> createView(view);
            case DropViewContext drop ->
                new Statement.DropView(Tokens.name(drop.name()), drop.EXISTS() != null, Tokens.position(drop.name()));
            case CopyContext copy -> copy(copy);
            case SetContext set -> set(set);
            default -> throw new IllegalArgumentException(statement.getClass().getName());
        };
    }

    private Statement createView(CreateViewContext view) {
        parameters.first().ifPresent(parameter -> {
            throw Errors.at(parameter.position(), ErrorCode.INVALID_ARGUMENT, "a view cannot have parameters");
        });
        Statement.CreateView.WhenTaken whenTaken = Statement.CreateView.WhenTaken.FAIL;
        if (view.EXISTS() != null) {
            if (view.REPLACE() != null) {
                throw SyntaxErrors.unexpected(view.IF().getSymbol(), "IF NOT EXISTS cannot go with OR REPLACE.");
            }
            whenTaken = Statement.CreateView.WhenTaken.KEEP;
        } else if (view.REPLACE() != null) {
            whenTaken = Statement.CreateView.WhenTaken.REPLACE;
        }
        Relation query = QueryBinder.alias(queries.bind(view.query()), view.name(), view.columnNames());
        return new Statement.CreateView(Tokens.name(view.name()), query, whenTaken, Tokens.position(view.name()));
    }

    private Statement copy(CopyContext copy) {
        Map<String, String> options = new LinkedHashMap<>();
        for (CopyOptionContext option : copy.copyOption()) {
            String key = Tokens.name(option.key).toLowerCase(Locale.ROOT);
            if (options.put(key, option.argument == null ? "true" : Tokens.text(option.argument)) != null) {
                throw SyntaxErrors.unexpected(option.key, "The option is given twice.");
            }
        }
        Relation query = copy.query() != null
                ? queries.bind(copy.query())
                : new Relation.Table(Tokens.name(copy.name()), Tokens.position(copy.name()));
        Token path = copy.STRING().getSymbol();
        return new Statement.Copy(query, Tokens.text(path), options, Tokens.position(path));
    }

    private static Statement set(SetContext set) {
        if (set.setting != null && !Tokens.name(set.setting).equalsIgnoreCase("TimeZone")) {
            throw Errors.unsupported(Tokens.position(set.setting), "the setting \"" + Tokens.name(set.setting) + "\"");
        }
        String name = Tokens.text(set.getStop());
        // Only names: PostgreSQL and java.time read the sign of an offset such as UTC+3 in opposite ways.
        ZoneId zone = ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .map(ZoneId::of)
                .findAny()
                .orElseThrow(() -> Errors.at(
                        Tokens.position(set.getStop()),
                        ErrorCode.NOT_FOUND,
                        "time zone \"" + name + "\" not found",
                        "Use a name such as 'UTC' or 'Europe/Helsinki'."));
        return new Statement.SetTimeZone(zone);
    }
}
