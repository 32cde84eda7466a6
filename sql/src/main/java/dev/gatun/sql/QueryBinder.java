package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.CellContext;
import dev.gatun.sql.grammar.SqlGrammar.ColumnNamesContext;
import dev.gatun.sql.grammar.SqlGrammar.DefinitionContext;
import dev.gatun.sql.grammar.SqlGrammar.IntersectOperatorContext;
import dev.gatun.sql.grammar.SqlGrammar.IntersectionContext;
import dev.gatun.sql.grammar.SqlGrammar.LimitContext;
import dev.gatun.sql.grammar.SqlGrammar.NameContext;
import dev.gatun.sql.grammar.SqlGrammar.NestedQueryContext;
import dev.gatun.sql.grammar.SqlGrammar.OffsetContext;
import dev.gatun.sql.grammar.SqlGrammar.OrderByContext;
import dev.gatun.sql.grammar.SqlGrammar.QueryBodyContext;
import dev.gatun.sql.grammar.SqlGrammar.QueryContext;
import dev.gatun.sql.grammar.SqlGrammar.RowContext;
import dev.gatun.sql.grammar.SqlGrammar.SelectContext;
import dev.gatun.sql.grammar.SqlGrammar.TableNameContext;
import dev.gatun.sql.grammar.SqlGrammar.UnionContext;
import dev.gatun.sql.grammar.SqlGrammar.UnionOperatorContext;
import dev.gatun.sql.grammar.SqlGrammar.ValuesContext;
import dev.gatun.sql.grammar.SqlGrammar.WholeTableContext;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.SetOperator;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns a query's parse tree into a relation. */
final class QueryBinder {
    private final TermBinder terms;
    private final SelectBinder selects;

    QueryBinder(TermBinder terms) {
        this.terms = terms;
        this.selects = new SelectBinder(this, terms);
    }

    Relation bind(QueryContext query) {
        if (query.inspection != null) {
            return inspection(query);
        }
        List<Relation.With.Definition> definitions = new ArrayList<>();
        for (DefinitionContext definition : query.definition()) {
            definitions.add(new Relation.With.Definition(
                    Tokens.name(definition.name()),
                    alias(bind(definition.bracketedQuery().query()), definition.name(), definition.columnNames()),
                    Tokens.position(definition)));
        }
        Relation body = limit(ordered(query.union(), query.orderBy()), query.limit(), query.offset());
        return definitions.isEmpty() ? body : new Relation.With(definitions, query.RECURSIVE() != null, body);
    }

    private Relation inspection(QueryContext query) {
        Token last = query.getStop();
        Position position = Tokens.position(last);
        Relation subject;
        if (query.query() != null) {
            subject = bind(query.query());
        } else if (query.STRING() != null) {
            subject = new Relation.File(Tokens.text(last), position);
        } else if (query.SUMMARIZE() == null && query.tableName().getText().equalsIgnoreCase("tables")) {
            return new Relation.TableNames();
        } else {
            subject = table(query.tableName());
        }
        return query.SUMMARIZE() != null ? new Relation.Summarize(subject) : new Relation.Describe(subject);
    }

    /** A name with a schema is never that of a WITH query. */
    static Relation table(TableNameContext name) {
        Relation table = new Relation.Table(Tokens.name(name), Tokens.position(name));
        return name.name().size() == 1 ? table : new Relation.Bound(table, List.of());
    }

    static Relation alias(Relation input, NameContext name, @Nullable ColumnNamesContext columns) {
        List<String> columnNames = names(columns).stream().map(Term.Name::name).toList();
        return new Relation.Alias(input, Tokens.name(name), columnNames, Tokens.position(name));
    }

    static List<Term.Name> names(@Nullable ColumnNamesContext columns) {
        return columns == null
                ? List.of()
                : columns.name().stream().map(QueryBinder::column).toList();
    }

    static Term.Name column(NameContext name) {
        return new Term.Name(null, Tokens.name(name), Tokens.position(name));
    }

    private Relation union(UnionContext union) {
        Iterator<IntersectionContext> operands = union.intersection().iterator();
        Relation result = intersection(operands.next());
        for (UnionOperatorContext operator : union.unionOperator()) {
            result = combine(result, operator, intersection(operands.next()));
        }
        return result;
    }

    private Relation intersection(IntersectionContext intersection) {
        Iterator<QueryBodyContext> operands = intersection.queryBody().iterator();
        Relation result = body(operands.next());
        for (IntersectOperatorContext operator : intersection.intersectOperator()) {
            result = combine(result, operator, body(operands.next()));
        }
        return result;
    }

    private static Relation combine(Relation left, ParserRuleContext words, Relation right) {
        String all = words.getToken(SqlGrammar.ALL, 0) == null ? "" : "_ALL";
        SetOperator operator = SetOperator.valueOf(words.getStart().getText().toUpperCase(Locale.ROOT) + all);
        boolean byName = words.getStop().getType() == SqlGrammar.NAME;
        return new Relation.SetOperation(left, operator, byName, right, Tokens.position(words));
    }

    private Relation body(QueryBodyContext body) {
        return switch (body) {
            case SelectContext select -> selects.bind(select, null);
            case WholeTableContext whole -> table(whole.tableName());
            case ValuesContext values -> values(values.row(), Tokens.position(values));
            case NestedQueryContext nested -> bind(nested.bracketedQuery().query());
            default -> throw new IllegalArgumentException(body.getClass().getName());
        };
    }

    private Relation values(List<RowContext> rows, Position position) {
        return new Relation.Values(
                rows.stream()
                        .map(row -> row.cell().stream().map(this::cell).toList())
                        .toList(),
                position);
    }

    Term cell(CellContext cell) {
        return cell.expression() == null ? new Term.Default(Tokens.position(cell)) : terms.bind(cell.expression());
    }

    private Relation ordered(UnionContext union, @Nullable OrderByContext orderBy) {
        List<QueryBodyContext> first = union.intersection(0).queryBody();
        if (union.getChildCount() == 1 && first.size() == 1 && first.getFirst() instanceof SelectContext select) {
            return selects.bind(select, orderBy);
        }
        Relation body = union(union);
        if (orderBy == null) {
            return body;
        }
        Relation.Select select =
                body instanceof Relation.Select unordered && unordered.orderBy().isEmpty()
                        ? unordered
                        : new Relation.Select(body, SelectItem.everything(Tokens.position(orderBy)));
        return select.orderedBy(selects.order(orderBy, key -> BranchColumns.asOrdinal(key, body)));
    }

    private Relation limit(Relation input, @Nullable LimitContext limit, @Nullable OffsetContext offset) {
        if (limit == null && offset == null) {
            return input;
        }
        Term count = null;
        if (limit != null && limit.expression() != null) {
            count = terms.bind(limit.expression());
        } else if (limit != null && limit.FETCH() != null) {
            count = new Term.Numeral("1", Tokens.position(limit));
        }
        return new Relation.Limit(input, count, offset == null ? null : terms.bind(offset.expression()));
    }
}
