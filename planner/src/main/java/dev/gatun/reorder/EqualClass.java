package dev.gatun.reorder;

import dev.gatun.estimate.ColumnEstimate;
import dev.gatun.estimate.Estimate;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Expressions of single relations that inner joins make equal, so that any two of them can be a join's key. */
record EqualClass(List<Member> members, long relations) {
    record Member(Expression expression, long relation, ColumnEstimate estimate, double logSpread, double logDefined) {
        Member(Expression expression, long relation, ColumnEstimate estimate) {
            this(
                    expression,
                    relation,
                    estimate,
                    Math.log(estimate.spread()),
                    Math.log(Math.max(1 - estimate.nullShare(), Double.MIN_NORMAL)));
        }
    }

    /** The classes of a region's equalities, with members in the order of {@code preference}. */
    static List<EqualClass> of(Region region, Estimate columns, Comparator<Member> preference) {
        Map<Expression, List<Expression>> classes = new LinkedHashMap<>();
        for (JoinKey key : region.equalities) {
            List<Expression> first = classes.computeIfAbsent(key.left(), alone -> new ArrayList<>(List.of(alone)));
            List<Expression> second = classes.computeIfAbsent(key.right(), alone -> new ArrayList<>(List.of(alone)));
            if (!first.getFirst().equals(second.getFirst())) {
                first.addAll(second);
                second.forEach(member -> classes.put(member, first));
            }
        }
        List<EqualClass> result = new ArrayList<>();
        classes.forEach((expression, equal) -> {
            if (expression.equals(equal.getFirst())) {
                List<Member> members = new ArrayList<>();
                long relations = 0;
                for (Expression member : equal) {
                    members.add(new Member(member, region.relationsOf(member), columns.of(member)));
                    relations |= members.getLast().relation();
                }
                members.sort(preference);
                result.add(new EqualClass(members, relations));
            }
        });
        return result;
    }

    /** The logarithm of the share of all combinations of rows of {@code set} in which the members are equal. */
    double logShare(long set) {
        if (Long.bitCount(relations & set) < 2) {
            return 0;
        }
        double log = 0;
        double least = Double.POSITIVE_INFINITY;
        for (Member member : members) {
            if ((member.relation() & set) != 0) {
                log += member.logDefined() - member.logSpread();
                least = Math.min(least, member.logSpread());
            }
        }
        return log + least;
    }

    /** Adds the keys that make the members in {@code left} and {@code right} all equal. */
    void addKeys(long left, long right, List<JoinKey> keys) {
        if ((relations & left) != 0 && (relations & right) != 0) {
            List<Member> first = unequated(left);
            List<Member> second = unequated(right);
            first.forEach(member ->
                    keys.add(new JoinKey(member.expression(), second.getFirst().expression())));
            second.subList(1, second.size())
                    .forEach(member -> keys.add(new JoinKey(first.getFirst().expression(), member.expression())));
        }
    }

    /** One member stands for all in a set once a join has made them equal. Those of one relation are not yet. */
    List<Member> unequated(long set) {
        List<Member> within = members.stream()
                .filter(member -> (member.relation() & set) != 0)
                .toList();
        return Long.bitCount(relations & set) > 1 ? within.subList(0, 1) : within;
    }
}
