package dev.gatun.resolve;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.decorrelate.Attachment;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Numbering;
import dev.gatun.plan.Plans;
import dev.gatun.scope.Names;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Limits;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.WindowSpec;
import dev.gatun.typing.AggregateUse;
import dev.gatun.typing.WindowRules;
import dev.gatun.window.WindowCall;
import dev.gatun.window.WindowFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The window calls of one SELECT. Each stands for a column that is added to the rows or groups. */
final class Windows {
    /** Where the columns stand until they are placed: the width of the groups is not known before all is resolved. */
    private static final int UNPLACED = 1 << 28;

    /** Calls that have these in common share a sort. */
    private record Keys(List<Expression> partition, List<AggregateCall.OrderKey> order) {}

    private record Use(Keys keys, WindowCall call) {}

    private final Context context;
    private final WindowRules rules;
    private final Numbering<Use> uses = new Numbering<>();

    Windows(Context context) {
        this.context = context;
        this.rules = new WindowRules(context.rules());
    }

    int size() {
        return uses.size();
    }

    /** The number of the call whose result {@code column} is, or -1. */
    static int numberOf(Expression.Input column) {
        return column.column() / UNPLACED == 1 ? column.column() - UNPLACED : -1;
    }

    Expression add(Term.Over over, TermResolver resolver) {
        WindowSpec window = over.window();
        Keys keys = new Keys(
                resolver.resolveAll(window.partition()).stream().distinct().toList(), resolver.order(window.order()));
        WindowSpec.Frame written = window.frame();
        List<Expression> offsets = resolver.resolveAll(window.offsets());
        AggregateUse call = resolver.use(over.call());
        return Errors.locating(over.position(), () -> {
            WindowFrame frame = written == null ? WindowFrame.DEFAULT : rules.frame(written, offsets, keys.order());
            String name = call.name();
            if (WindowRules.names().contains(name) && over.call().isPlain()) {
                return column(keys, rules.call(name, call.arguments(), over.ignoreNulls(), frame));
            }
            checkAggregate(name);
            if (over.ignoreNulls()) {
                throw WindowRules.takesNoNullTreatment(name);
            }
            return context.rules().aggregate(call, slot -> {
                AggregateCall aggregate = slot.distinct().isEmpty() ? slot.call() : slot.reading(slot.distinct());
                return column(keys, new WindowCall.Aggregate(aggregate, slot.distinct(), frame));
            });
        });
    }

    private void checkAggregate(String name) {
        if (context.rules().isAggregate(name)) {
            return;
        }
        if (WindowRules.names().contains(name) || name.equals("fill")) {
            throw Errors.unsupported(null, name.equals("fill") ? name : "DISTINCT, FILTER or ORDER BY in " + name);
        }
        if (context.rules().functionNames().contains(name)) {
            throw Errors.at(null, ErrorCode.INVALID_ARGUMENT, name + " is neither a window function nor an aggregate");
        }
        List<String> valid = new ArrayList<>(WindowRules.names());
        context.rules().functionNames().stream()
                .filter(context.rules()::isAggregate)
                .forEach(valid::add);
        throw Names.notFound("window function", name, valid, null);
    }

    private Expression column(Keys keys, WindowCall call) {
        return new Expression.Input(UNPLACED + uses.add(new Use(keys, call)), call.type());
    }

    /** The input's own columns, and then the calls'. */
    LogicalPlan over(LogicalPlan input) {
        if (size() == 0) {
            return input;
        }
        Attachment attached = context.subqueries().attachTo(input);
        Map<Keys, List<Use>> shared = new LinkedHashMap<>();
        Map<Use, WindowCall> calls = new HashMap<>();
        Map<Expression, Expression> keyValues = new LinkedHashMap<>();
        for (Use use : uses.list()) {
            shared.computeIfAbsent(use.keys(), _ -> new ArrayList<>()).add(use);
            calls.put(use, use.call().map(attached::value));
            use.keys().partition().forEach(key -> keyValues.computeIfAbsent(key, attached::value));
            use.keys().order().forEach(key -> keyValues.computeIfAbsent(key.value(), attached::value));
        }
        if (shared.size() > Limits.PLAN_DEPTH) {
            throw Limits.planTooDeep(Limits.PLAN_DEPTH);
        }
        Numbering<Expression> columns = new Numbering<>();
        Plans.columns(attached.plan()).forEach(columns::add);
        ToIntFunction<Expression> place = key -> columns.add(requireNonNull(keyValues.get(key)));
        keyValues.values().forEach(columns::add);
        LogicalPlan plan = Plans.project(attached.plan(), columns.list());
        Map<Use, Expression> results = new HashMap<>();
        for (Map.Entry<Keys, List<Use>> group : shared.entrySet()) {
            for (Use use : group.getValue()) {
                results.put(
                        use,
                        new Expression.Input(
                                columns.size() + results.size(), use.call().type()));
            }
            plan = new LogicalPlan.Window(
                    plan,
                    group.getKey().partition().stream().map(place::applyAsInt).toList(),
                    group.getKey().order().stream()
                            .map(key -> new SortKey(place.applyAsInt(key.value()), key.descending(), key.nullsFirst()))
                            .toList(),
                    group.getValue().stream()
                            .map(use -> requireNonNull(calls.get(use)))
                            .toList());
        }
        List<Expression> kept = Plans.columns(input);
        uses.list().forEach(use -> kept.add(requireNonNull(results.get(use))));
        return Plans.project(plan, kept);
    }
}
