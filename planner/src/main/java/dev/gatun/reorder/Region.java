package dev.gatun.reorder;

import static java.util.Objects.requireNonNull;

import dev.gatun.estimate.Estimator;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A tree of joins taken apart into relations, whose columns are numbered end to end, and what connects them. Joins past
 * the 63rd stay within their relation, and become regions of their own.
 */
final class Region {
    final List<LogicalPlan> relations = new ArrayList<>();

    /** By the relation that is their right side. */
    final Map<Integer, Attachment> attachments = new HashMap<>();

    /** Keys of inner joins that read one relation on each side, so that others follow from them by transitivity. */
    final List<JoinKey> equalities = new ArrayList<>();

    /** In an order in which they may be tested. */
    final List<Link> links = new ArrayList<>();

    /** Of each column. A mark is a column of its attachment, after that relation's own. */
    final List<Type> types = new ArrayList<>();

    final List<Integer> owners = new ArrayList<>();
    final List<Integer> outputs;

    private final UnaryOperator<LogicalPlan> reorder;
    private final List<List<Integer>> ownColumns = new ArrayList<>();
    private final Map<Integer, Integer> marks = new HashMap<>();

    /** Each set of relations that something ties together. */
    private final List<Long> ties = new ArrayList<>();

    private long attached;

    /** Attachments that read nothing of their left side: they keep or drop all its rows. */
    private long switches;

    private int joinsLeft = Long.SIZE - 1;

    /** Part of the tree as it was written. */
    private record Part(long relations, List<Integer> columns) {}

    /** @param reorder applied to each relation */
    Region(LogicalPlan root, UnaryOperator<LogicalPlan> reorder) {
        this.reorder = reorder;
        this.outputs = (root instanceof LogicalPlan.Join join ? addJoin(join) : add(root)).columns();
    }

    /** Whether other joins may pass it. One that is not still has a build side to choose. */
    static boolean isMovable(LogicalPlan.Join join) {
        return join.kind() != JoinKind.FULL && !any(join.keys(), join.conditions(), Expression::isVolatile);
    }

    static boolean seesThrough(LogicalPlan.Unary node) {
        return node instanceof LogicalPlan.Project project
                ? project.expressions().stream().allMatch(Expression.Input.class::isInstance)
                : node instanceof LogicalPlan.Filter filter
                        && !filter.condition().isVolatile();
    }

    long relationsOf(Expression expression) {
        BitSet columns = Columns.of(expression);
        long set = 0;
        for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            set |= 1L << owners.get(column);
        }
        return set;
    }

    List<Integer> columnsOf(int relation) {
        return ownColumns.get(relation);
    }

    /** The columns that a join gives. If it is a MARK join, {@code attachment} is its right side. */
    List<Integer> given(JoinKind kind, List<Integer> left, List<Integer> right, int attachment) {
        List<Integer> columns = new ArrayList<>(kind.givesLeftColumns() ? left : List.of());
        columns.addAll(kind.givesRightColumns() ? right : List.of());
        if (kind == JoinKind.MARK) {
            columns.add(requireNonNull(marks.get(attachment)));
        }
        return columns;
    }

    long attached() {
        return attached;
    }

    private Part add(LogicalPlan plan) {
        Deque<LogicalPlan.Unary> chain = new ArrayDeque<>();
        LogicalPlan node = plan;
        while (node instanceof LogicalPlan.Unary unary && seesThrough(unary)) {
            chain.push(unary);
            node = unary.input();
        }
        if (joinsLeft == 0 || !(node instanceof LogicalPlan.Join join) || !isMovable(join)) {
            return addRelation(plan);
        }
        Part part = addJoin(join);
        for (LogicalPlan.Unary unary : chain) {
            if (unary instanceof LogicalPlan.Filter filter) {
                for (Expression term : Conditions.conjuncts(filter.condition())) {
                    addCondition(term, part, Estimator.isSpent(term, filter));
                }
            } else if (unary instanceof LogicalPlan.Project project) {
                List<Integer> columns = part.columns();
                List<Integer> picked = project.expressions().stream()
                        .map(pick -> columns.get(((Expression.Input) pick).column()))
                        .toList();
                part = new Part(part.relations(), picked);
            }
        }
        return part;
    }

    private Part addRelation(LogicalPlan plan) {
        List<Integer> columns = new ArrayList<>();
        for (Field field : plan.schema().fields()) {
            columns.add(addColumn(field.type(), relations.size()));
        }
        ownColumns.add(columns);
        relations.add(reorder.apply(plan));
        return new Part(1L << (relations.size() - 1), columns);
    }

    private int addColumn(Type type, int owner) {
        types.add(type);
        owners.add(owner);
        return types.size() - 1;
    }

    private Part addJoin(LogicalPlan.Join join) {
        joinsLeft--;
        JoinKind kind = join.kind();
        boolean isMovable = isMovable(join);
        boolean isInner = isMovable && kind == JoinKind.INNER;
        boolean isMirrored = kind == JoinKind.RIGHT || !kind.givesLeftColumns();
        Part left = isMovable && !isMirrored ? add(join.left()) : addRelation(join.left());
        Part right = isInner || (isMovable && isMirrored) ? add(join.right()) : addRelation(join.right());
        Part both = new Part(left.relations() | right.relations(), new ArrayList<>(left.columns()));
        both.columns().addAll(right.columns());
        List<JoinKey> keys = join.keys().stream()
                .map(key -> new JoinKey(lift(key.left(), left), lift(key.right(), right), key.nulls()))
                .toList();
        if (isInner) {
            keys.forEach(key -> addKey(key, left, right));
            join.conditions().forEach(condition -> addCondition(condition, both, false));
            return both;
        }
        List<Expression> conditions = join.conditions().stream()
                .map(condition -> lift(condition, both))
                .toList();
        if (isMirrored) {
            List<JoinKey> flipped = keys.stream().map(Attachment::flip).toList();
            attach(requireNonNull(Attachment.flip(kind)), flipped, conditions, right, left);
        } else {
            attach(kind, keys, conditions, left, right);
        }
        if (kind == JoinKind.MARK) {
            marks.put(relations.size() - 1, addColumn(PrimitiveType.BOOLEAN, relations.size() - 1));
        }
        return new Part(both.relations(), given(kind, left.columns(), right.columns(), relations.size() - 1));
    }

    private void addKey(JoinKey key, Part left, Part right) {
        long first = needs(relationsOf(key.left()), key.left().canFail(), left);
        long second = needs(relationsOf(key.right()), key.right().canFail(), right);
        long both = first | second;
        if (Long.bitCount(both) == 2
                && both == (relationsOf(key.left()) | relationsOf(key.right()))
                && (both & attached) == 0
                && key.nulls() == JoinKey.Nulls.DIFFER) {
            equalities.add(key);
        } else {
            links.add(Link.of(key, first, second));
        }
        ties.add(both);
    }

    private void addCondition(Expression condition, Part input, boolean isSpent) {
        Expression lifted = lift(condition, input);
        links.add(Link.of(lifted, needs(relationsOf(lifted), lifted.canFail(), input), isSpent));
        ties.add(links.getLast().relations());
    }

    private void attach(JoinKind kind, List<JoinKey> keys, List<Expression> conditions, Part left, Part right) {
        long read = 0;
        for (JoinKey key : keys) {
            read |= relationsOf(key.left());
        }
        for (Expression condition : conditions) {
            read |= relationsOf(condition) & left.relations();
        }
        int relation = Long.numberOfTrailingZeros(right.relations());
        boolean canFail = kind == JoinKind.SINGLE || any(keys, conditions, Expression::canFail);
        long requires = canFail ? needs(read, true, left) : read;
        attachments.put(relation, new Attachment(kind, keys, conditions, requires));
        attached |= right.relations();
        switches |= requires == 0 && !kind.givesRightColumns() ? right.relations() : 0;
        ties.add(requires | right.relations());
    }

    /**
     * The relations that must be joined before an expression over {@code input} is computed. If it can fail, those are
     * all that could have dropped one of the rows that it reads: all that are tied to them, however indirectly.
     */
    private long needs(long read, boolean canFail, Part input) {
        if (read == 0 || !canFail) {
            return read == 0 ? input.relations() : read;
        }
        long guards = read | (switches & input.relations());
        for (long before = 0; before != guards; ) {
            before = guards;
            for (long tie : ties) {
                guards |= (tie & guards) != 0 && (tie & ~input.relations()) == 0 ? tie : 0;
            }
        }
        return guards;
    }

    private static Expression lift(Expression expression, Part input) {
        return Columns.renumber(expression, input.columns()::get);
    }

    private static boolean any(List<JoinKey> keys, List<Expression> conditions, Predicate<Expression> test) {
        return conditions.stream().anyMatch(test)
                || keys.stream().anyMatch(key -> test.test(key.left()) || test.test(key.right()));
    }
}
