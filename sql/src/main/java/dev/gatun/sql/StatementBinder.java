package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar.AssignmentContext;
import dev.gatun.sql.grammar.SqlGrammar.CopyContext;
import dev.gatun.sql.grammar.SqlGrammar.CopyFromContext;
import dev.gatun.sql.grammar.SqlGrammar.CreateContext;
import dev.gatun.sql.grammar.SqlGrammar.CreateIndexContext;
import dev.gatun.sql.grammar.SqlGrammar.CreateTableContext;
import dev.gatun.sql.grammar.SqlGrammar.CreateViewContext;
import dev.gatun.sql.grammar.SqlGrammar.DatabaseContext;
import dev.gatun.sql.grammar.SqlGrammar.DeleteContext;
import dev.gatun.sql.grammar.SqlGrammar.DropContext;
import dev.gatun.sql.grammar.SqlGrammar.DropIndexContext;
import dev.gatun.sql.grammar.SqlGrammar.ExplainContext;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionContext;
import dev.gatun.sql.grammar.SqlGrammar.IfNotExistsContext;
import dev.gatun.sql.grammar.SqlGrammar.InsertContext;
import dev.gatun.sql.grammar.SqlGrammar.NameContext;
import dev.gatun.sql.grammar.SqlGrammar.QueryStatementContext;
import dev.gatun.sql.grammar.SqlGrammar.SetContext;
import dev.gatun.sql.grammar.SqlGrammar.StatementContext;
import dev.gatun.sql.grammar.SqlGrammar.TableNameContext;
import dev.gatun.sql.grammar.SqlGrammar.TruncateContext;
import dev.gatun.sql.grammar.SqlGrammar.UpdateContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Statement;
import dev.gatun.syntax.Term;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns a statement's parse tree into syntax. */
final class StatementBinder {
    private final ParameterNumbers parameters;
    private final TermBinder terms;
    private final QueryBinder queries;

    StatementBinder(List<Token> tokens) {
        this.parameters = new ParameterNumbers(tokens);
        this.terms = new TermBinder(tokens, parameters);
        this.queries = new QueryBinder(terms);
    }

    Statement bind(StatementContext statement) {
        return switch (statement) {
            case QueryStatementContext query -> new Statement.Query(queries.bind(query.query()));
            case ExplainContext explain ->
                new Statement.Explain(queries.bind(explain.query()), explain.ANALYZE() != null);
            case CreateViewContext view -> createView(view);
            case CreateTableContext table -> createTable(table);
            case InsertContext insert -> insert(insert);
            case DeleteContext delete -> change(delete.tableName(), delete.name(), List.of(), delete.expression());
            case TruncateContext truncate -> change(truncate.tableName(), null, List.of(), null);
            case UpdateContext update ->
                change(update.tableName(), update.name(), update.assignment(), update.expression());
            case DatabaseContext database -> {
                String folder = Tokens.text(database.STRING().getSymbol());
                yield database.EXPORT() != null
                        ? new Statement.ExportDatabase(folder)
                        : new Statement.ImportDatabase(folder);
            }
            case CreateIndexContext index ->
                new Statement.CreateIndex(
                        Tokens.name(index.name()),
                        Tokens.name(index.tableName()),
                        index.indexKey().stream()
                                .map(key -> QueryBinder.column(key.name()))
                                .toList(),
                        index.ifNotExists() != null,
                        Tokens.position(index.tableName()));
            case DropIndexContext drop ->
                new Statement.DropIndex(Tokens.name(drop.name()), drop.EXISTS() != null, Tokens.position(drop.name()));
            case DropContext drop -> drop(drop);
            case CopyContext copy -> copy(copy);
            case CopyFromContext copy -> copyFrom(copy);
            case SetContext set -> set(set);
            default -> throw new IllegalArgumentException(statement.getClass().getName());
        };
    }

    private Statement createView(CreateViewContext view) {
        refuseParameters("a view");
        Statement.WhenTaken whenTaken = whenTaken(view.create(), view.ifNotExists());
        Relation query = QueryBinder.alias(
                queries.bind(view.query()), view.tableName().name().getLast(), view.columnNames());
        return new Statement.CreateView(
                Tokens.name(view.tableName()), query, whenTaken, Tokens.position(view.tableName()));
    }

    private Statement createTable(CreateTableContext table) {
        String name = Tokens.name(table.tableName());
        Position position = Tokens.position(table.tableName());
        Statement.WhenTaken whenTaken = whenTaken(table.create(), table.ifNotExists());
        if (table.query() != null) {
            Relation query = QueryBinder.alias(
                    queries.bind(table.query()), table.tableName().name().getLast(), table.columnNames());
            return new Statement.CreateTableAs(name, query, whenTaken, position);
        }
        refuseParameters("a default");
        ColumnsBinder definitions = new ColumnsBinder(terms, table.columnDefinitions());
        return new Statement.CreateTable(name, definitions.columns(), definitions.keys(), whenTaken, position);
    }

    private void refuseParameters(String place) {
        parameters.first().ifPresent(parameter -> {
            throw Errors.at(parameter.position(), ErrorCode.INVALID_ARGUMENT, place + " cannot have parameters");
        });
    }

    private static Statement.WhenTaken whenTaken(CreateContext create, @Nullable IfNotExistsContext ifNotExists) {
        if (ifNotExists == null) {
            return create.REPLACE() == null ? Statement.WhenTaken.FAIL : Statement.WhenTaken.REPLACE;
        }
        if (create.REPLACE() != null) {
            throw SyntaxErrors.unexpected(ifNotExists.getStart(), "IF NOT EXISTS cannot go with OR REPLACE.");
        }
        return Statement.WhenTaken.KEEP;
    }

    private Statement insert(InsertContext insert) {
        List<Term.Name> columns = QueryBinder.names(insert.columnNames());
        boolean byName = !insert.NAME().isEmpty();
        if (!columns.isEmpty() && (byName || insert.query() == null)) {
            throw SyntaxErrors.unexpected(
                    insert.columnNames().getStart(),
                    "A list of columns cannot go with " + (byName ? "BY NAME." : "DEFAULT VALUES."));
        }
        // A row without columns, taken by name, leaves each column to its default.
        boolean defaults = insert.query() == null;
        Relation query = defaults ? Relation.Values.ONE_EMPTY_ROW : queries.bind(insert.query());
        return new Statement.Insert(
                Tokens.name(insert.tableName()),
                columns,
                byName || defaults,
                query,
                Tokens.position(insert.tableName()));
    }

    private Statement change(
            TableNameContext table,
            @Nullable NameContext alias,
            List<AssignmentContext> assignments,
            @Nullable ExpressionContext where) {
        return new Statement.Change(
                Tokens.name(table),
                alias == null ? Tokens.name(table) : Tokens.name(alias),
                assignments.stream().map(this::assignment).toList(),
                where == null ? null : terms.bind(where),
                Tokens.position(table));
    }

    private Statement.Change.Assignment assignment(AssignmentContext assignment) {
        Term.Name column = new Term.Name(null, Tokens.name(assignment.name()), Tokens.position(assignment));
        return new Statement.Change.Assignment(column, queries.cell(assignment.cell()));
    }

    private static Statement drop(DropContext drop) {
        String name = Tokens.name(drop.tableName());
        Position position = Tokens.position(drop.tableName());
        return drop.TABLE() != null
                ? new Statement.DropTable(name, drop.EXISTS() != null, position)
                : new Statement.DropView(name, drop.EXISTS() != null, position);
    }

    private Statement copy(CopyContext copy) {
        Map<String, Object> options = OptionBinder.copyOptions(copy.copyOptions());
        Relation query = copy.bracketedQuery() != null
                ? queries.bind(copy.bracketedQuery().query())
                : new Relation.Table(Tokens.name(copy.tableName()), Tokens.position(copy.tableName()));
        if (copy.columnNames() != null) {
            query = new Relation.Select(
                    query,
                    QueryBinder.names(copy.columnNames()).stream()
                            .map(name -> new SelectItem(name, null))
                            .toList());
        }
        Token path = copy.STRING().getSymbol();
        return new Statement.Copy(query, Tokens.text(path), options, Tokens.position(path));
    }

    private static Statement copyFrom(CopyFromContext copy) {
        Token path = copy.STRING().getSymbol();
        Map<String, Object> options = OptionBinder.copyOptions(copy.copyOptions());
        Object format = options.remove("format");
        FileSpec files = new FileSpec(List.of(Tokens.text(path)), format == null ? null : format.toString(), options);
        return new Statement.CopyFrom(
                Tokens.name(copy.tableName()),
                QueryBinder.names(copy.columnNames()),
                files,
                Tokens.position(copy.tableName()));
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
