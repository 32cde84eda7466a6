package dev.gatun.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sets of keys that ROLLUP, CUBE and GROUPING SETS stand for. */
public final class KeySets {
    private KeySets() {}

    /** Every prefix of {@code parts}, the longest first. A part is one key, or a row of them. */
    public static Term.GroupingSets rollup(List<Term> parts, @Nullable Position position) {
        check(parts.size() + 1, position);
        List<List<Term>> sets = new ArrayList<>();
        List<Term> keys =
                parts.stream().flatMap(part -> Terms.values(part).stream()).toList();
        int length = keys.size();
        for (Term part : parts.reversed()) {
            sets.add(keys.subList(0, length));
            length -= Terms.values(part).size();
        }
        sets.add(List.of());
        return new Term.GroupingSets(sets, position);
    }

    /** Every subset of {@code parts}. */
    public static Term.GroupingSets cube(List<Term> parts, @Nullable Position position) {
        List<Term> choices = parts.stream()
                .<Term>map(part -> new Term.GroupingSets(List.of(Terms.values(part), List.of()), position))
                .toList();
        return new Term.GroupingSets(product(choices), position);
    }

    /** The sets of each of {@code members}, one after another. */
    public static Term.GroupingSets union(List<Term> members, @Nullable Position position) {
        List<List<Term>> sets = new ArrayList<>();
        for (Term member : members) {
            sets.addAll(setsOf(member));
            check(sets.size(), position);
        }
        return new Term.GroupingSets(sets, position);
    }

    /** The sets of a whole GROUP BY: each way to take one set from every item. */
    public static List<List<Term>> product(List<Term> items) {
        List<List<Term>> sets = List.of(new ArrayList<>());
        for (Term item : items) {
            List<List<Term>> choices = setsOf(item);
            check((long) sets.size() * choices.size(), item.position());
            List<List<Term>> longer = new ArrayList<>();
            for (List<Term> set : sets) {
                for (List<Term> choice : choices) {
                    List<Term> keys = choices.size() == 1 ? set : new ArrayList<>(set);
                    keys.addAll(choice);
                    longer.add(keys);
                }
            }
            sets = longer;
        }
        return sets;
    }

    private static List<List<Term>> setsOf(Term item) {
        return item instanceof Term.GroupingSets several ? several.sets() : List.of(Terms.values(item));
    }

    private static void check(long sets, @Nullable Position position) {
        if (sets > Limits.GROUPING_SETS) {
            throw Limits.tooManyGroupingSets(position);
        }
    }
}
