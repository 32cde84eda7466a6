package dev.gatun.function.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Parses the patterns of GLOB. One that is cut short matches nothing. */
final class Glob {
    private static final Term ANY = new Term.OneOf(CharSet.ALL);
    private static final Term NOTHING = new Term.OneOf(CharSet.ALL.negated());

    private Glob() {}

    static Term parse(PatternReader in) {
        List<Term> terms = new ArrayList<>();
        while (in.hasMore()) {
            int next = in.next();
            terms.add(
                    switch (next) {
                        case '*' -> new Term.Repeat(ANY, 0, Term.UNBOUNDED, false);
                        case '?' -> ANY;
                        case '[' -> bracketed(in);
                        case '\\' -> in.hasMore() ? in.literal(in.next()) : NOTHING;
                        default -> in.literal(next);
                    });
        }
        return new Term.Sequence(terms);
    }

    private static Term bracketed(PatternReader in) {
        boolean negated = in.take("!");
        BitSet members = new BitSet();
        while (in.hasMore()) {
            int first = in.next();
            int last = !in.sees("-]") && in.take("-") && in.hasMore() ? in.next() : first;
            members.set(first, Math.max(first, last + 1));
            if (in.take("]")) {
                return new Term.OneOf(negated ? CharSet.of(members).negated() : CharSet.of(members));
            }
        }
        return NOTHING;
    }
}
