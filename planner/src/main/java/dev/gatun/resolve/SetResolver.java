package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SetOperator;
import dev.gatun.type.Type;
import dev.gatun.typing.TypeRules;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Resolves UNION, INTERSECT and EXCEPT. */
final class SetResolver {
    private SetResolver() {}

    /** Removes the unions of one kind that come next, so that they become one node however many they are. */
    static List<Relation.SetOperation> takeUnions(Deque<Relation.Step> steps) {
        List<Relation.SetOperation> unions = new ArrayList<>();
        while (steps.peek() instanceof Relation.SetOperation next
                && (next.operator() == SetOperator.UNION_ALL || next.operator() == SetOperator.UNION)
                && (unions.isEmpty() || unions.getFirst().operator() == next.operator())) {
            unions.add(next);
            steps.pop();
        }
        return unions;
    }

    /** @param operations one, or several unions of one kind */
    static Resolved resolve(Context context, List<Relation.SetOperation> operations, Resolved input) {
        Relation.SetOperation first = operations.getFirst();
        List<Resolved> branches = new ArrayList<>(List.of(input.readable(first.position())));
        List<String> names = branches.getFirst().scope().names();
        for (Relation.SetOperation operation : operations) {
            if (operation.byName()) {
                throw Errors.unsupported(operation.position(), "BY NAME");
            }
            Resolved branch = context.resolve(operation.right()).readable(operation.position());
            int width = branch.scope().columns().size();
            if (width != names.size()) {
                throw Errors.at(
                        operation.position(),
                        ErrorCode.INVALID_ARGUMENT,
                        "%s has %s on its left but %d on its right"
                                .formatted(operation.operator(), Names.count(names.size(), "column"), width));
            }
            branches.add(branch);
        }
        return Errors.locating(first.position(), () -> {
            Scope result = Scope.of(null, names, commonTypes(context.rules(), branches));
            List<LogicalPlan> plans = branches.stream()
                    .map(branch -> cast(context.rules(), branch, result))
                    .toList();
            return new Resolved(combine(first.operator(), plans, result.inputs()), result);
        });
    }

    private static List<Type> commonTypes(TypeRules rules, List<Resolved> branches) {
        return IntStream.range(0, branches.getFirst().scope().columns().size())
                .mapToObj(column -> rules.unite(branches.stream()
                        .map(branch -> branch.scope().columns().get(column).type())
                        .toList()))
                .toList();
    }

    private static LogicalPlan cast(TypeRules rules, Resolved branch, Scope result) {
        List<Type> types = result.types();
        if (branch.scope().types().equals(types)) {
            return branch.plan();
        }
        List<Expression> casts = IntStream.range(0, types.size())
                .mapToObj(column -> rules.cast(branch.scope().input(column), types.get(column)))
                .toList();
        return new LogicalPlan.Project(branch.plan(), casts, result.names());
    }

    private static LogicalPlan combine(SetOperator operator, List<LogicalPlan> plans, List<Expression> columns) {
        LogicalPlan rows = switch (operator) {
            case INTERSECT_ALL, EXCEPT_ALL -> throw Errors.unsupported(null, operator.toString());
            case UNION_ALL, UNION -> new LogicalPlan.Union(plans);
            case INTERSECT, EXCEPT ->
                new LogicalPlan.Join(
                        operator == SetOperator.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI,
                        plans.getFirst(),
                        plans.getLast(),
                        Plans.sameValues(columns, columns),
                        List.of());
        };
        return operator == SetOperator.UNION_ALL ? rows : new LogicalPlan.Aggregate(rows, columns, List.of());
    }
}
