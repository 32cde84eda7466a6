package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar.ReaderContext;
import dev.gatun.error.ErrorCode;
import dev.gatun.join.JoinKind;
import dev.gatun.sql.grammar.SqlGrammar.BracketedJoinContext;
import dev.gatun.sql.grammar.SqlGrammar.DerivedTableContext;
import dev.gatun.sql.grammar.SqlGrammar.FileContext;
import dev.gatun.sql.grammar.SqlGrammar.FromContext;
import dev.gatun.sql.grammar.SqlGrammar.JoinContext;
import dev.gatun.sql.grammar.SqlGrammar.JoinedContext;
import dev.gatun.sql.grammar.SqlGrammar.RelationContext;
import dev.gatun.sql.grammar.SqlGrammar.SourceContext;
import dev.gatun.sql.grammar.SqlGrammar.TableContext;
import dev.gatun.sql.grammar.SqlGrammar.TableFunctionContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** Turns one FROM clause into a relation. */
final class FromBinder {
    private final QueryBinder queries;
    private final TermBinder terms;
    private int unnamed;

    FromBinder(QueryBinder queries, TermBinder terms) {
        this.queries = queries;
        this.terms = terms;
    }

    Relation bind(FromContext from) {
        Iterator<JoinedContext> items = from.joined().iterator();
        Relation result = joined(items.next());
        while (items.hasNext()) {
            result = new Relation.Join(result, JoinKind.INNER, joined(items.next()), Relation.Join.Using.ALL_PAIRS);
        }
        return result;
    }

    private Relation joined(JoinedContext joined) {
        Relation result = relation(joined.relation());
        for (JoinContext join : joined.join()) {
            JoinKind kind = join.joinKind() == null
                    ? JoinKind.INNER
                    : JoinKind.valueOf(join.joinKind().getStart().getText().toUpperCase(Locale.ROOT));
            Relation right = join.joined() == null ? relation(join.relation()) : joined(join.joined());
            result = new Relation.Join(result, kind, right, match(join));
        }
        return result;
    }

    private Relation.Join.Match match(JoinContext join) {
        if (join.NATURAL() != null) {
            return new Relation.Join.Natural(Tokens.position(join));
        }
        return join.expression() == null
                ? new Relation.Join.Using(QueryBinder.names(join.columnNames()))
                : new Relation.Join.On(terms.bind(join.expression()));
    }

    private Relation relation(RelationContext relation) {
        Relation source = source(relation.source());
        if (relation.name() != null) {
            return QueryBinder.alias(source, relation.name(), relation.columnNames());
        }
        if (relation.source() instanceof DerivedTableContext) {
            String name = "unnamed_subquery" + (++unnamed == 1 ? "" : Integer.toString(unnamed));
            return new Relation.Alias(source, name, List.of(), Tokens.position(relation));
        }
        return source;
    }

    private Relation source(SourceContext source) {
        Position position = Tokens.position(source);
        return switch (source) {
            case TableContext table
            when table.name().size() > 1 ->
                throw Errors.at(
                        position,
                        ErrorCode.UNSUPPORTED,
                        "a table name with a schema is not supported",
                        "To read a file, put its path in single quotes.");
            case TableContext table -> new Relation.Table(Tokens.name(table.name(0)), position);
            case FileContext file -> new Relation.File(Tokens.text(file.getStart()), position);
            case ReaderContext call -> new OptionBinder(terms).reader(call);
            case TableFunctionContext call ->
                new Relation.TableFunction(Tokens.lowerCase(call.getStart()), terms.bind(call.expressions()), position);
            case DerivedTableContext derived -> queries.bind(derived.subquery().query());
            case BracketedJoinContext bracketed -> joined(bracketed.joined());
            default -> throw new IllegalArgumentException(source.getClass().getName());
        };
    }
}
