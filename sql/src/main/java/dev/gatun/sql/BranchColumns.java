package dev.gatun.sql;

import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Lets the ORDER BY of a set operation name a column in the way that any of its branches spells it. */
final class BranchColumns {
    private BranchColumns() {}

    /** The position of the first item that {@code key} spells, or else the key itself. */
    static Term asOrdinal(Term key, Relation body) {
        if (!(body instanceof Relation.SetOperation) || key instanceof Term.Ordinal || key instanceof Term.Star) {
            return key;
        }
        Deque<Relation> branches = new ArrayDeque<>(List.of(body));
        while (!branches.isEmpty()) {
            Relation branch = branches.pop();
            if (branch instanceof Relation.SetOperation operation && !operation.byName()) {
                branches.push(operation.right());
                branches.push(operation.input());
            } else if (branch instanceof Relation.Limit limit) {
                branches.push(limit.input());
            } else if (branch instanceof Relation.Select select
                    && select.items().stream().noneMatch(item -> item.term() instanceof Term.Star)) {
                int item = find(key, select.items());
                if (item >= 0) {
                    return new Term.Ordinal(item + 1, key.position());
                }
            } else {
                // This branch's names are not known yet, and come before those of the rest.
                break;
            }
        }
        return key;
    }

    private static int find(Term key, List<SelectItem> items) {
        return IntStream.concat(
                        IntStream.range(0, items.size()).filter(item -> isNamed(items.get(item), key)),
                        IntStream.range(0, items.size())
                                .filter(item -> TermText.same(items.get(item).term(), key)))
                .findFirst()
                .orElse(-1);
    }

    private static boolean isNamed(SelectItem item, Term key) {
        String name = item.alias() == null && item.term() instanceof Term.Name column ? column.name() : item.alias();
        return key instanceof Term.Name wanted
                && wanted.qualifier() == null
                && wanted.name().equalsIgnoreCase(name);
    }
}
