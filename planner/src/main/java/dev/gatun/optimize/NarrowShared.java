package dev.gatun.optimize;

import static java.util.Objects.requireNonNull;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.optimize.scalar.Simplifier;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.Readers;
import dev.gatun.plan.SharedPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;

/** Cuts each shared plan down to the columns and rows that any of its readers wants, and optimizes it once. */
final class NarrowShared {
    /** What the readers of one shared plan want, in its columns. */
    private static final class Demand {
        final BitSet columns = new BitSet();
        final List<Expression> filters = new ArrayList<>();
    }

    private final Map<SharedPlan, Demand> demands = new HashMap<>();
    private final Map<SharedPlan, Pruned> finished = new HashMap<>();

    private NarrowShared() {}

    /**
     * @param narrow for each tree before those that it reads: pushes filters to its readers and prunes them
     * @param finish for each tree after those that it reads
     */
    static LogicalPlan apply(LogicalPlan root, UnaryOperator<LogicalPlan> narrow, UnaryOperator<LogicalPlan> finish) {
        List<SharedPlan> plans = Readers.readersFirst(root);
        if (plans.isEmpty()) {
            return finish.apply(narrow.apply(root));
        }
        NarrowShared rule = new NarrowShared();
        LogicalPlan narrowRoot = rule.noteDemands(narrow.apply(root));
        SequencedMap<SharedPlan, LogicalPlan> trees = new LinkedHashMap<>();
        for (SharedPlan shared : plans) {
            Demand demand = rule.demands.get(shared);
            if (demand != null) {
                trees.put(shared, rule.noteDemands(narrow.apply(wanted(shared.plan(), demand))));
            }
        }
        trees.reversed().forEach((shared, tree) -> rule.keep(shared, finish.apply(rule.link(tree))));
        return finish.apply(rule.link(narrowRoot));
    }

    private LogicalPlan noteDemands(LogicalPlan tree) {
        if (tree instanceof LogicalPlan.Shared reader) {
            note(reader, Conditions.TRUE);
        }
        for (LogicalPlan node : Plans.nodes(tree)) {
            for (LogicalPlan input : node.inputs()) {
                if (input instanceof LogicalPlan.Shared reader) {
                    note(reader, node instanceof LogicalPlan.Filter filter ? filter.condition() : Conditions.TRUE);
                }
            }
        }
        return tree;
    }

    private void note(LogicalPlan.Shared reader, Expression condition) {
        Demand demand = demands.computeIfAbsent(reader.shared(), _ -> new Demand());
        reader.columns().forEach(demand.columns::set);
        List<Expression> safe = new ArrayList<>(Conditions.conjuncts(condition));
        safe.removeIf(term -> term.canFail() || term instanceof Expression.Tentative);
        demand.filters.add(Columns.renumber(new Expression.And(safe), reader.columns()::get));
    }

    private static LogicalPlan wanted(LogicalPlan plan, Demand demand) {
        List<Expression> conditions =
                new ArrayList<>(Conditions.conjuncts(Simplifier.simplify(new Expression.Or(demand.filters))));
        // Along a chain of shared plans, the OR could otherwise double at each.
        conditions.removeIf(condition -> !Columns.isSmall(condition));
        return Trees.select(
                Trees.filter(plan, conditions), demand.columns.stream().boxed().toList());
    }

    private void keep(SharedPlan shared, LogicalPlan tree) {
        BitSet columns = requireNonNull(demands.get(shared)).columns;
        List<String> names = columns.stream()
                .mapToObj(column -> shared.schema().field(column).name())
                .toList();
        SharedPlan narrower = new SharedPlan(shared.name(), Trees.named(tree, names));
        finished.put(shared, Pruned.of(LogicalPlan.Shared.of(narrower), columns));
    }

    private LogicalPlan link(LogicalPlan tree) {
        return Trees.bottomUp(tree, node -> {
            if (!(node instanceof LogicalPlan.Shared reader)) {
                return node;
            }
            Pruned narrower = requireNonNull(finished.get(reader.shared()));
            return Trees.select(narrower.plan(), Expressions.map(reader.columns(), narrower::place));
        });
    }
}
