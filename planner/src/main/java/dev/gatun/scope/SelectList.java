package dev.gatun.scope;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import dev.gatun.syntax.Terms;
import dev.gatun.type.MapType;
import dev.gatun.type.StructType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The items of a SELECT with its stars expanded, and the names that its terms can use: columns, then aliases. */
public final class SelectList {
    private final Scope scope;
    private final List<SelectItem> items = new ArrayList<>();

    /** Of items with the same alias, the last. */
    private final Map<String, Integer> aliases = new HashMap<>();

    /** The items that are just a column, by its name; -1 if there are several. Filled when first needed. */
    private final Map<String, Integer> selected = new HashMap<>();

    /** The columns of the names that stars became, which are not looked up since a table's names may repeat. */
    private final IdentityHashMap<Term.Name, Integer> expanded = new IdentityHashMap<>();

    /** An item sees the aliases of the items before it, and other clauses see them all. */
    private int visibleItems = Integer.MAX_VALUE;

    public SelectList(Scope scope, List<SelectItem> written) {
        this.scope = scope;
        for (SelectItem item : written) {
            if (item.term() instanceof Term.Star star) {
                expand(star, item.alias()).forEach(this::add);
            } else {
                add(item);
            }
        }
    }

    private void add(SelectItem item) {
        if (item.alias() != null) {
            aliases.put(Names.key(item.alias()), items.size());
        }
        items.add(item);
    }

    private List<SelectItem> expand(Term.Star star, @Nullable String alias) {
        if (alias != null) {
            throw Errors.at(star.position(), ErrorCode.INVALID_ARGUMENT, "* cannot have the alias \"" + alias + "\"");
        }
        List<StarChanges.Column> columns = new ArrayList<>();
        for (int index : scope.expand(star)) {
            Scope.Column column = scope.columns().get(index);
            Term.Name name = new Term.Name(null, column.name(), star.position());
            expanded.put(name, index);
            columns.add(new StarChanges.Column(column.table(), column.name(), new SelectItem(name, null)));
        }
        return StarChanges.apply(star, columns);
    }

    public Scope scope() {
        return scope;
    }

    public int size() {
        return items.size();
    }

    /** Applies {@code action} to an item's term, while names mean what they do in that item. */
    public <T> T inItem(int item, Function<Term, T> action) {
        int outer = visibleItems;
        visibleItems = item;
        try {
            return action.apply(items.get(item).term());
        } finally {
            visibleItems = outer;
        }
    }

    /** Whether names are being looked up for a clause, rather than for an item. */
    public boolean inClause() {
        return visibleItems == Integer.MAX_VALUE;
    }

    /** The input column called {@code name}, or -1. */
    public int column(Term.Name name) {
        Integer column = expanded.get(name);
        return column != null ? column : scope.find(name);
    }

    /** The visible item whose alias is {@code name}, or -1. */
    public int alias(Term.Name name) {
        int item = name.qualifier() == null ? aliases.getOrDefault(Names.key(name.name()), -1) : -1;
        return item < visibleItems ? item : -1;
    }

    /** The item that a sort key names: by its alias, or as the only selected column of that name. Otherwise -1. */
    public int resultColumn(Term.Name name) {
        int found = alias(name);
        if (found >= 0 || name.qualifier() != null) {
            return found;
        }
        if (selected.isEmpty()) {
            for (int index = 0; index < items.size(); index++) {
                if (items.get(index).alias() == null && items.get(index).term() instanceof Term.Name column) {
                    selected.merge(Names.key(column.name()), index, (_, _) -> -1);
                }
            }
        }
        return selected.getOrDefault(Names.key(name.name()), -1);
    }

    /** The item that {@code term} stands for, if it is an alias that no column hides; otherwise -1. */
    public int unhiddenAlias(Term term) {
        return term instanceof Term.Name name && column(name) < 0 ? alias(name) : -1;
    }

    public int item(Term.Ordinal ordinal, String clause) {
        if (ordinal.number() < 1 || ordinal.number() > items.size()) {
            throw Errors.at(
                    ordinal.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    clause + " position " + ordinal.number() + " is not between 1 and " + items.size());
        }
        return ordinal.number() - 1;
    }

    /** The name of an item's result column. Call it once the item has resolved. */
    public String name(int index) {
        SelectItem item = items.get(index);
        if (item.alias() != null) {
            return item.alias();
        }
        if (item.term() instanceof Term.Name name) {
            int column = column(name);
            return column < 0 ? name.name() : scope.columns().get(column).name();
        }
        String field = Terms.fieldName(item.term());
        return field != null ? field : TermText.of(item.term());
    }

    public boolean has(Term.Name name) {
        return column(name) >= 0 || alias(name) >= 0 || asField(name) != null;
    }

    /** The columns of the table called {@code name}, if there is one. */
    public List<Integer> wholeRow(Term.Name name) {
        return name.qualifier() == null ? scope.indexesOf(name.name()) : List.of();
    }

    /** If {@code term} is {@code s.a} and names no table's column but a field of a column or alias, that access. */
    @Nullable
    public Term asField(Term term) {
        if (!(term instanceof Term.Name name) || name.qualifier() == null || column(name) >= 0) {
            return null;
        }
        Term.Name whole = new Term.Name(null, name.qualifier(), name.position());
        int column = column(whole);
        boolean hasFields = column >= 0
                ? scope.input(column).type() instanceof StructType
                        || scope.input(column).type() instanceof MapType
                : alias(whole) >= 0 && scope.indexesOf(name.qualifier()).isEmpty();
        return hasFields ? Terms.field(whole, name.name(), name.position()) : null;
    }

    /** Whether {@code call} names columns, all of them an enclosing query's. As an aggregate, it is then that query's. */
    public boolean isOfOuterColumns(Term.Call call) {
        Deque<Term> pending = new ArrayDeque<>(List.of(call));
        Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean named = false;
        while (!pending.isEmpty()) {
            Term term = pending.pop();
            if (term instanceof Term.Subquery
                    || (term instanceof Term.Name name
                            && (has(name) || !wholeRow(name).isEmpty()))) {
                return false;
            }
            named |= term instanceof Term.Name name && !Names.isFunction(name);
            Terms.operands(term).stream().filter(seen::add).forEach(pending::push);
        }
        return named;
    }

    /** @param outer the columns of the enclosing queries */
    public GatunException notFound(Term.Name name, List<Scope.Column> outer) {
        List<Scope.Column> columns = new ArrayList<>(scope.columns());
        columns.addAll(outer);
        List<String> valid = columns.stream()
                .filter(column -> column.belongsTo(name.qualifier()))
                .map(Scope.Column::name)
                .collect(Collectors.toCollection(ArrayList::new));
        if (name.qualifier() != null && valid.isEmpty()) {
            return Names.qualifierNotFound(name.qualifier(), Scope.tables(columns), name.position());
        }
        if (name.qualifier() == null) {
            if (aliases.getOrDefault(Names.key(name.name()), -1) > visibleItems) {
                return Errors.at(
                        name.position(),
                        ErrorCode.NOT_FOUND,
                        "alias \"" + name.name() + "\" is used before it is defined");
            }
            items.stream()
                    .limit(visibleItems)
                    .flatMap(item -> Stream.ofNullable(item.alias()))
                    .forEach(valid::add);
        }
        return Names.notFound("column", name.name(), valid, name.position());
    }
}
