package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.scope.Names;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SetOperator;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.typing.TypeRules;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves UNION, INTERSECT and EXCEPT. */
final class SetResolver {
    private SetResolver() {}

    /** Removes the unions of one kind that come next, so that they become one node however many they are. */
    static List<Relation.SetOperation> takeUnions(Deque<Relation.Step> steps) {
        List<Relation.SetOperation> unions = new ArrayList<>();
        while (steps.peek() instanceof Relation.SetOperation next
                && next.operator().isUnion()
                && (unions.isEmpty()
                        || (unions.getFirst().operator() == next.operator()
                                && unions.getFirst().byName() == next.byName()))) {
            unions.add(next);
            steps.pop();
        }
        return unions;
    }

    /** @param operations one, or several unions of one kind */
    static Resolved resolve(Context context, List<Relation.SetOperation> operations, Resolved input) {
        Relation.SetOperation first = operations.getFirst();
        List<Resolved> branches = new ArrayList<>(List.of(input.readable(first.position())));
        for (Relation.SetOperation operation : operations) {
            branches.add(branch(context, operation, branches.getFirst()));
        }
        return combine(context.rules(), first, first.byName() ? alignedByName(branches, first.position()) : branches);
    }

    /** The right side of {@code operation}. */
    static Resolved branch(Context context, Relation.SetOperation operation, Resolved left) {
        Resolved branch = context.resolve(operation.right()).readable(operation.position());
        int expected = left.scope().columns().size();
        int width = branch.scope().columns().size();
        if (width != expected && !operation.byName()) {
            throw Errors.at(
                    operation.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "%s has %s on its left but %d on its right"
                            .formatted(operation.operator(), Names.count(expected, "column"), width));
        }
        return branch;
    }

    static Resolved combine(TypeRules rules, Relation.SetOperation operation, List<Resolved> branches) {
        return Errors.locating(operation.position(), () -> {
            Scope result = Scope.of(null, branches.getFirst().scope().names(), commonTypes(rules, branches));
            List<LogicalPlan> plans =
                    branches.stream().map(branch -> cast(rules, branch, result)).toList();
            return new Resolved(plan(rules, operation.operator(), plans, result.inputs()), result);
        });
    }

    /** Gives every branch each name that any has, in the order of first use, with nulls for those that it lacks. */
    private static List<Resolved> alignedByName(List<Resolved> branches, @Nullable Position position) {
        Map<String, String> names = new LinkedHashMap<>();
        branches.forEach(branch -> branch.scope().names().forEach(name -> names.putIfAbsent(Names.key(name), name)));
        List<Resolved> aligned = new ArrayList<>();
        for (Resolved branch : branches) {
            Map<String, Expression> own = new HashMap<>();
            for (String name : branch.scope().names()) {
                if (own.put(Names.key(name), branch.scope().input(own.size())) != null) {
                    throw Errors.at(
                            position,
                            ErrorCode.INVALID_ARGUMENT,
                            "a side of UNION BY NAME has two columns called \"" + name + "\"");
                }
            }
            List<Expression> values = names.keySet().stream()
                    .map(key -> own.getOrDefault(key, Constants.nullOf(PrimitiveType.NULL)))
                    .toList();
            aligned.add(Resolved.of(null, new LogicalPlan.Project(branch.plan(), values, List.copyOf(names.values()))));
        }
        return aligned;
    }

    private static List<Type> commonTypes(TypeRules rules, List<Resolved> branches) {
        return IntStream.range(0, branches.getFirst().scope().columns().size())
                .mapToObj(column -> rules.unite(branches.stream()
                        .map(branch -> branch.scope().columns().get(column).type())
                        .toList()))
                .toList();
    }

    static LogicalPlan cast(TypeRules rules, Resolved branch, Scope result) {
        List<Type> types = result.types();
        if (branch.scope().types().equals(types)) {
            return branch.plan();
        }
        List<Expression> casts = IntStream.range(0, types.size())
                .mapToObj(column -> rules.cast(branch.scope().input(column), types.get(column)))
                .toList();
        return new LogicalPlan.Project(branch.plan(), casts, result.names());
    }

    private static LogicalPlan plan(
            TypeRules rules, SetOperator operator, List<LogicalPlan> plans, List<Expression> columns) {
        return switch (operator) {
            case UNION_ALL -> new LogicalPlan.Union(plans);
            case UNION -> new LogicalPlan.Aggregate(new LogicalPlan.Union(plans), columns, List.of());
            case INTERSECT_ALL -> Multisets.intersect(rules, plans.getFirst(), plans.getLast());
            case EXCEPT_ALL -> Multisets.except(rules, plans.getFirst(), plans.getLast());
            case INTERSECT, EXCEPT -> {
                JoinKind kind = operator == SetOperator.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
                LogicalPlan rows = new LogicalPlan.Join(
                        kind, plans.getFirst(), plans.getLast(), Plans.sameValues(columns, columns), List.of());
                yield new LogicalPlan.Aggregate(rows, columns, List.of());
            }
        };
    }
}
