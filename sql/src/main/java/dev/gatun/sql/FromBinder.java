package dev.gatun.sql;

import dev.gatun.join.JoinKind;
import dev.gatun.sql.grammar.SqlGrammar.BracketedJoinContext;
import dev.gatun.sql.grammar.SqlGrammar.DerivedTableContext;
import dev.gatun.sql.grammar.SqlGrammar.FileContext;
import dev.gatun.sql.grammar.SqlGrammar.FromContext;
import dev.gatun.sql.grammar.SqlGrammar.JoinContext;
import dev.gatun.sql.grammar.SqlGrammar.JoinedContext;
import dev.gatun.sql.grammar.SqlGrammar.ReaderContext;
import dev.gatun.sql.grammar.SqlGrammar.RelationContext;
import dev.gatun.sql.grammar.SqlGrammar.SourceContext;
import dev.gatun.sql.grammar.SqlGrammar.TableContext;
import dev.gatun.sql.grammar.SqlGrammar.TableFunctionContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import java.util.ArrayList;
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
            result = crossed(result, joined(items.next()));
        }
        return result;
    }

    /** An UNNEST may read what is before a comma, so the joins that it stands in go on top, where that means the same. */
    private static Relation crossed(Relation left, Relation right) {
        List<Relation.Join> joins = new ArrayList<>();
        Relation first = right;
        while (first instanceof Relation.Join join
                && !join.kind().keepsUnmatchedRight()
                && (join.match() instanceof Relation.Join.On || join.match().equals(Relation.Join.Using.ALL_PAIRS))) {
            joins.add(join);
            first = join.input();
        }
        if (!isUnnest(first) && joins.stream().noneMatch(join -> isUnnest(join.right()))) {
            return new Relation.Join(left, JoinKind.INNER, right, Relation.Join.Using.ALL_PAIRS);
        }
        Relation result = new Relation.Join(left, JoinKind.INNER, first, Relation.Join.Using.ALL_PAIRS);
        for (Relation.Join join : joins.reversed()) {
            result = new Relation.Join(result, join.kind(), join.right(), join.match());
        }
        return result;
    }

    private static boolean isUnnest(Relation relation) {
        return (relation instanceof Relation.Alias alias ? alias.input() : relation) instanceof Relation.Unnest;
    }

    private Relation joined(JoinedContext joined) {
        Relation result = relation(joined.relation());
        for (JoinContext join : joined.join()) {
            JoinKind kind = join.joinKind() == null
                    ? JoinKind.INNER
                    : JoinKind.valueOf(join.joinKind().getStart().getText().toUpperCase(Locale.ROOT));
            Relation right = join.joined() == null ? relation(join.relation()) : joined(join.joined());
            Relation.Join.Match match =
                    join.ASOF() == null ? match(join) : new Relation.Join.AsOf(match(join), Tokens.position(join));
            result = new Relation.Join(result, kind, right, match);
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
            case TableContext table -> QueryBinder.table(table.tableName());
            case FileContext file -> new Relation.File(Tokens.text(file.getStart()), position);
            case ReaderContext call -> new OptionBinder(terms).reader(call);
            case TableFunctionContext call -> function(call, position);
            case DerivedTableContext derived -> queries.bind(derived.subquery().query());
            case BracketedJoinContext bracketed -> joined(bracketed.joined());
            default -> throw new IllegalArgumentException(source.getClass().getName());
        };
    }

    private Relation function(TableFunctionContext call, Position position) {
        String name = Tokens.lowerCase(call.getStart());
        if (call.ordinality != null && !call.ordinality.getText().equalsIgnoreCase("ordinality")) {
            throw SyntaxErrors.unexpected(call.ordinality, "Expected ORDINALITY.");
        }
        if (name.equals("unnest")) {
            return new Relation.Unnest(terms.bind(call.expressions()), call.ordinality != null, position);
        }
        if (call.ordinality != null) {
            throw Errors.unsupported(position, "WITH ORDINALITY on " + name);
        }
        return new Relation.TableFunction(name, terms.bind(call.expressions()), position);
    }
}
