package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.ExpressionContext;
import dev.gatun.sql.grammar.SqlGrammar.GroupByContext;
import dev.gatun.sql.grammar.SqlGrammar.GroupItemContext;
import dev.gatun.sql.grammar.SqlGrammar.OrderByContext;
import dev.gatun.sql.grammar.SqlGrammar.SelectContext;
import dev.gatun.sql.grammar.SqlGrammar.SelectItemContext;
import dev.gatun.sql.grammar.SqlGrammar.SelectListContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.KeySets;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds the clauses of one SELECT. */
final class SelectBinder {
    private final QueryBinder queries;
    private final TermBinder terms;

    SelectBinder(QueryBinder queries, TermBinder terms) {
        this.queries = queries;
        this.terms = terms;
    }

    /** @param orderBy that of the query, if this SELECT is all of its body */
    Relation bind(SelectContext select, @Nullable OrderByContext orderBy) {
        SelectListContext list = select.selectList();
        Relation input = select.from() == null
                ? Relation.Values.ONE_EMPTY_ROW
                : new FromBinder(queries, terms).bind(select.from());
        return terms.windows()
                .with(
                        select.namedWindow(),
                        () -> new Relation.Select(
                                input,
                                list != null && list.DISTINCT() != null && list.ON() == null,
                                list == null ? List.of() : keys(terms.bind(list.expressions())),
                                list == null
                                        ? SelectItem.everything(Tokens.position(select))
                                        : list.selectItem().stream()
                                                .map(this::item)
                                                .toList(),
                                optional(select.where),
                                select.groupBy() == null ? null : groupBy(select.groupBy()),
                                optional(select.having),
                                optional(select.qualify),
                                order(orderBy, UnaryOperator.identity())));
    }

    private @Nullable Term optional(@Nullable ExpressionContext condition) {
        return condition == null ? null : terms.bind(condition);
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
        return groupBy.ALL() != null
                ? List.of(new Term.Star(null, Tokens.position(groupBy.getStop())))
                : groupBy.groupItem().stream().map(this::groupItem).toList();
    }

    private Term groupItem(GroupItemContext item) {
        Position position = Tokens.position(item);
        if (item.SETS() != null) {
            return KeySets.union(item.groupItem().stream().map(this::groupItem).toList(), position);
        }
        Term key = terms.bind(item.expression());
        return switch (key) {
            case Term.Call call when call.isPlain("rollup") -> KeySets.rollup(keys(call.arguments()), position);
            case Term.Call call when call.isPlain("cube") -> KeySets.cube(keys(call.arguments()), position);
            default -> key(key);
        };
    }

    private static List<Term> keys(List<Term> written) {
        return written.stream().map(SelectBinder::key).toList();
    }

    /** A number is the position of an item, also in a row of keys, whose own rows are keys too. */
    private static Term key(Term written) {
        if (!Terms.isRow(written)) {
            return asOrdinal(written);
        }
        List<Term> flat = keys(Terms.values(written)).stream()
                .flatMap(key -> Terms.values(key).stream())
                .toList();
        return Terms.row(flat, written.position());
    }

    /** The sort keys of a query, which may be positions, or ALL. */
    List<OrderItem> order(@Nullable OrderByContext orderBy, UnaryOperator<Term> interpret) {
        List<OrderItem> order = new ArrayList<>();
        for (OrderItem item : terms.order(orderBy)) {
            Term key = asOrdinal(item.term());
            if (key instanceof Term.Constant || key instanceof Term.Numeral || key instanceof Term.Parameter) {
                throw Errors.at(
                        key.position(),
                        ErrorCode.INVALID_ARGUMENT,
                        "ORDER BY a constant has no effect",
                        "Name a column, or give its position.");
            }
            order.add(item.by(interpret.apply(key)));
        }
        return order;
    }

    private static Term asOrdinal(Term key) {
        return key instanceof Term.Numeral numeral && numeral.text().matches("-?[0-9]{1,9}")
                ? new Term.Ordinal(Integer.parseInt(numeral.text()), numeral.position())
                : key;
    }
}
