package dev.gatun.evaluate;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Values;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.loop.FunctionCaller;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Turns expressions into nodes. */
final class NodeCompiler {
    private final Scratch lasting;
    private final Map<Expression, Integer> uses = new HashMap<>();
    private final Map<Expression, Node> compiled = new HashMap<>();
    private boolean withinEntries;

    NodeCompiler(Scratch lasting) {
        this.lasting = lasting;
    }

    List<Node> compileAll(List<Expression> expressions) {
        expressions.forEach(this::countUses);
        return compile(expressions);
    }

    private void countUses(Expression expression) {
        if (uses.merge(expression, 1, Integer::sum) == 1) {
            for (Expression child : expression.children()) {
                countUses(child);
            }
        }
    }

    private List<Node> compile(List<Expression> expressions) {
        List<Node> nodes = new ArrayList<>();
        for (Expression expression : expressions) {
            nodes.add(compile(expression));
        }
        return nodes;
    }

    private Node compile(Expression expression) {
        Node known = compiled.get(expression);
        if (known != null) {
            return known;
        }
        int column = withinEntries || expression instanceof Expression.Leaf ? -1 : OverEntries.columnOf(expression);
        withinEntries |= column >= 0;
        Node node = build(expression, compile(expression.children()));
        if (column >= 0) {
            withinEntries = false;
            node = new OverEntries(column, node, lasting);
        }
        if (uses.getOrDefault(expression, 1) > 1 && !expression.isVolatile()) {
            node = expression instanceof Expression.Leaf ? node : new Node.Shared(node);
            compiled.put(expression, node);
        }
        return node;
    }

    private Node build(Expression expression, List<Node> children) {
        return switch (expression) {
            case Expression.Input input -> new Node.Input(input.column());
            case Expression.Literal literal -> literal(literal.value());
            case Expression.Call call -> {
                FunctionCaller caller = new FunctionCaller(call.function(), lasting);
                yield new StrictNode(
                        children,
                        caller::call,
                        caller::accepts,
                        !call.function().isVolatile(),
                        lasting);
            }
            case Expression.ColumnCall(ColumnFunction shared, List<Expression> _) -> {
                ColumnFunction function = shared.forWorker(lasting);
                Evaluator inner = new Evaluator(function.inner(), lasting);
                StrictNode.Step step = (operands, rows, scratch) ->
                        function.apply(operands, rows, batch -> inner.project(batch, scratch), scratch);
                yield function.isStrict() || function.isVolatile()
                        ? new StrictNode(children, step, null, !function.isVolatile(), lasting)
                        : new Node.Lenient(children, step);
            }
            case Expression.Retype retype
            when retype.operand().type() == PrimitiveType.NULL -> literal(new Value.Null(retype.type()));
            case Expression.Retype retype ->
                pure(children, _ -> true, (operands, _, _) -> first(operands).withType(retype.type()));
            case Expression.Compare compare ->
                pure(
                        children,
                        Layout::fitsLong,
                        (operands, rows, scratch) -> Comparisons.compare(
                                compare.comparison(), operands.get(0), operands.get(1), rows, scratch));
            case Expression.InRange range ->
                pure(
                        children,
                        Layout::fitsLong,
                        (operands, _, scratch) ->
                                Comparisons.inRange(first(operands), range.low(), range.high(), scratch));
            case Expression.InList list -> {
                ValueSet set = new ValueSet(list.operand().type(), list.values(), lasting);
                yield pure(children, _ -> false, (operands, rows, scratch) -> set.test(first(operands), rows, scratch));
            }
            case Expression.Not _ ->
                pure(children, _ -> false, (operands, _, scratch) -> not(first(operands), scratch));
            case Expression.IsNull _ -> new Node.IsNull(children.getFirst());
            case Expression.Tentative _ -> new Attempt(children.getFirst());
            case Expression.And _ -> new Connective(children, false);
            case Expression.Or _ -> new Connective(children, true);
            case Expression.Case choice -> new Branches.Case(choice.type(), children);
            case Expression.Coalesce coalesce -> new Branches.Coalesce(coalesce.type(), children);
        };
    }

    private Node literal(Value value) {
        return new Node.Literal(Values.toColumn(value.type(), List.of(value), lasting));
    }

    private Node pure(List<Node> children, Predicate<Layout> accepted, StrictNode.Step step) {
        return new StrictNode(children, step, accepted, true, lasting);
    }

    /** The operand of a step that has just one, which is therefore flat. */
    private static FlatColumn first(List<Column> operands) {
        return (FlatColumn) operands.getFirst();
    }

    private static FlatColumn not(FlatColumn truth, Scratch scratch) {
        return Node.booleans(Bits.not(truth.data(), truth.size(), scratch), truth.validity(), truth.size());
    }
}
