package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.CellContext;
import dev.gatun.sql.grammar.SqlGrammar.ColumnNamesContext;
import dev.gatun.sql.grammar.SqlGrammar.DefinitionContext;
import dev.gatun.sql.grammar.SqlGrammar.GroupByContext;
import dev.gatun.sql.grammar.SqlGrammar.IntersectOperatorContext;
import dev.gatun.sql.grammar.SqlGrammar.IntersectionContext;
import dev.gatun.sql.grammar.SqlGrammar.LimitContext;
import dev.gatun.sql.grammar.SqlGrammar.NameContext;
import dev.gatun.sql.grammar.SqlGrammar.NestedQueryContext;
import dev.gatun.sql.grammar.SqlGrammar.OffsetContext;
import dev.gatun.sql.grammar.SqlGrammar.OrderByContext;
import dev.gatun.sql.grammar.SqlGrammar.OrderItemContext;
import dev.gatun.sql.grammar.SqlGrammar.QueryBodyContext;
import dev.gatun.sql.grammar.SqlGrammar.QueryContext;
import dev.gatun.sql.grammar.SqlGrammar.SelectContext;
import dev.gatun.sql.grammar.SqlGrammar.SelectItemContext;
import dev.gatun.sql.grammar.SqlGrammar.SelectListContext;
import dev.gatun.sql.grammar.SqlGrammar.UnionContext;
import dev.gatun.sql.grammar.SqlGrammar.UnionOperatorContext;
import dev.gatun.sql.grammar.SqlGrammar.ValuesContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.SetOperator;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Turns a query's parse tree into a relation. */
final class QueryBinder {
    private final TermBinder terms;

    QueryBinder(TermBinder terms) {
        this.terms = terms;
    }

    Relation bind(QueryContext query) {
        if (query.RECURSIVE() != null) {
            throw Errors.unsupported(Tokens.position(query), "WITH RECURSIVE");
        }
        List<Relation.With.Definition> definitions = new ArrayList<>();
        for (DefinitionContext definition : query.definition()) {
            definitions.add(new Relation.With.Definition(
                    Tokens.name(definition.name()),
                    alias(bind(definition.bracketedQuery().query()), definition.name(), definition.columnNames()),
                    Tokens.position(definition)));
        }
        Relation body = limit(order(union(query.union()), query.orderBy()), query.limit(), query.offset());
        return definitions.isEmpty() ? body : new Relation.With(definitions, body);
    }

    static Relation alias(Relation input, NameContext name, @Nullable ColumnNamesContext columns) {
        List<String> columnNames = names(columns).stream().map(Term.Name::name).toList();
        return new Relation.Alias(input, Tokens.name(name), columnNames, Tokens.position(name));
    }

    static List<Term.Name> names(@Nullable ColumnNamesContext columns) {
        return columns == null
                ? List.of()
                : columns.name().stream()
                        .map(name -> new Term.Name(null, Tokens.name(name), Tokens.position(name)))
                        .toList();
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
        SetOperator operator = SetOperator.valueOf(words.getStart().getText().toUpperCase(Locale.ROOT));
        if (words.getStop().getType() == SqlGrammar.ALL) {
            if (operator != SetOperator.UNION) {
                throw Errors.unsupported(Tokens.position(words), operator + " ALL");
            }
            operator = SetOperator.UNION_ALL;
        }
        return new Relation.SetOperation(left, operator, right, Tokens.position(words));
    }

    private Relation body(QueryBodyContext body) {
        return switch (body) {
            case SelectContext select -> select(select);
            case ValuesContext values ->
                new Relation.Values(
                        values.row().stream()
                                .map(row -> row.cell().stream().map(this::cell).toList())
                                .toList(),
                        Tokens.position(values));
            case NestedQueryContext nested -> bind(nested.bracketedQuery().query());
            default -> throw new IllegalArgumentException(body.getClass().getName());
        };
    }

    private Term cell(CellContext cell) {
        return cell.expression() == null ? new Term.Default(Tokens.position(cell)) : terms.bind(cell.expression());
    }

    private Relation select(SelectContext select) {
        SelectListContext list = select.selectList();
        return new Relation.Select(
                select.from() == null ? Relation.Values.ONE_EMPTY_ROW : new FromBinder(this, terms).bind(select.from()),
                list != null && list.DISTINCT() != null,
                list == null
                        ? everything(Tokens.position(select))
                        : list.selectItem().stream().map(this::item).toList(),
                select.where == null ? null : terms.bind(select.where),
                select.groupBy() == null ? null : groupBy(select.groupBy()),
                select.having == null ? null : terms.bind(select.having),
                List.of());
    }

    private static List<SelectItem> everything(Position position) {
        return List.of(new SelectItem(new Term.Star(null, position), null));
    }

    private SelectItem item(SelectItemContext item) {
        String alias = null;
        if (item.label != null) {
            alias = item.label.getType() == SqlGrammar.STRING ? Tokens.text(item.label) : Tokens.name(item.label);
        } else if (item.name() != null) {
            alias = Tokens.name(item.name());
        }
        return new SelectItem(terms.bind(item.expression()), alias);
    }

    private List<Term> groupBy(GroupByContext groupBy) {
        if (groupBy.ALL() != null) {
            return List.of(new Term.Star(null, Tokens.position(groupBy.getStop())));
        }
        List<Term> keys = new ArrayList<>();
        for (Term key : terms.bindUnbracketed(groupBy.expressions())) {
            if (key instanceof Term.Call call && Set.of("cube", "rollup").contains(call.name())) {
                throw Errors.unsupported(call.position(), call.name().toUpperCase(Locale.ROOT));
            }
            keys.add(asOrdinal(key));
        }
        return keys;
    }

    private Relation order(Relation body, @Nullable OrderByContext orderBy) {
        if (orderBy == null) {
            return body;
        }
        Relation.Select select =
                body instanceof Relation.Select unordered && unordered.orderBy().isEmpty()
                        ? unordered
                        : new Relation.Select(body, everything(Tokens.position(orderBy)));
        return new Relation.Select(
                select.input(),
                select.distinct(),
                select.items(),
                select.where(),
                select.groupBy(),
                select.having(),
                orderBy.orderItem().stream().map(item -> orderItem(item, body)).toList());
    }

    private OrderItem orderItem(OrderItemContext item, Relation body) {
        Term key = item.ALL() != null
                ? new Term.Star(null, Tokens.position(item))
                : asOrdinal(terms.bind(item.expression()));
        if (key instanceof Term.Constant || key instanceof Term.Numeral || key instanceof Term.Parameter) {
            throw Errors.at(
                    key.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "ORDER BY a constant has no effect",
                    "Name a column, or give its position.");
        }
        return new OrderItem(BranchColumns.asOrdinal(key, body), item.DESC() != null, item.FIRST() != null);
    }

    private static Term asOrdinal(Term key) {
        return key instanceof Term.Numeral numeral && numeral.text().matches("-?[0-9]{1,9}")
                ? new Term.Ordinal(Integer.parseInt(numeral.text()), numeral.position())
                : key;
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
