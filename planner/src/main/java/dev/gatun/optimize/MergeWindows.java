package dev.gatun.optimize;

import static java.util.Objects.requireNonNull;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.window.WindowCall;
import dev.gatun.window.WindowFrame;
import dev.gatun.window.WindowFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets windows with one partition share a sort: if their orders are equal, or if one's order begins the other's and its
 * calls do not ask which rows tie.
 */
final class MergeWindows {
    static final WindowFrame WHOLE_PARTITION = new WindowFrame(
            WindowFrame.Unit.ROWS,
            WindowFrame.Bound.UNBOUNDED,
            WindowFrame.Bound.UNBOUNDED,
            WindowFrame.Exclusion.NO_OTHERS,
            null);

    private MergeWindows() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Window && plan.inputs().getFirst() instanceof LogicalPlan.Window)) {
            return plan;
        }
        Deque<LogicalPlan.Window> stack = new ArrayDeque<>();
        BitSet read = new BitSet();
        LogicalPlan input = plan;
        while (input instanceof LogicalPlan.Window window && read.length() <= Trees.width(window.input())) {
            stack.push(window);
            read.or(Expressions.columnsRead(window));
            window.partition().forEach(read::set);
            window.order().forEach(key -> read.set(key.column()));
            input = window.input();
        }
        return regrouped(plan, input, List.copyOf(stack));
    }

    /** @param stack lowest first; none reads the calls of another */
    private static LogicalPlan regrouped(LogicalPlan plan, LogicalPlan input, List<LogicalPlan.Window> stack) {
        List<List<LogicalPlan.Window>> groups = new ArrayList<>();
        for (LogicalPlan.Window window : stack.stream()
                .sorted(Comparator.comparingInt(each -> -each.order().size()))
                .toList()) {
            groups.stream()
                    .filter(group -> callsIn(group.getFirst(), window) != null)
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(window), () -> groups.add(new ArrayList<>(List.of(window))));
        }
        if (groups.size() == stack.size()) {
            return plan;
        }
        // One without keys sees the order of its input, so it stays lowest.
        groups.sort(Comparator.comparing(group -> !group.getFirst().partition().isEmpty()
                || !group.getFirst().order().isEmpty()));
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, Trees.width(plan)).boxed().toList());
        LogicalPlan result = input;
        for (List<LogicalPlan.Window> group : groups) {
            LogicalPlan.Window host = group.getFirst();
            List<WindowCall> calls = new ArrayList<>();
            for (LogicalPlan.Window window : group) {
                int column = Trees.width(window.input());
                for (WindowCall call : requireNonNull(callsIn(host, window))) {
                    places.set(column++, Trees.width(result) + calls.size());
                    calls.add(call);
                }
            }
            result = new LogicalPlan.Window(result, host.partition(), host.order(), calls);
        }
        return Trees.select(result, places);
    }

    /** The calls of {@code guest} as they are in the order of {@code host}, or null if they cannot be computed in it. */
    private static @Nullable List<WindowCall> callsIn(LogicalPlan.Window host, LogicalPlan.Window guest) {
        int keys = guest.order().size();
        if (!Set.copyOf(host.partition()).equals(Set.copyOf(guest.partition()))
                || !host.order().subList(0, keys).equals(guest.order())) {
            return null;
        }
        if (keys == host.order().size()) {
            return guest.calls();
        }
        if (keys == 0 && guest.partition().isEmpty()) {
            return null;
        }
        List<WindowCall> calls = Expressions.map(
                guest.calls(),
                call -> keys == 0
                                && call instanceof WindowCall.Aggregate aggregate
                                && call.frame().equals(WindowFrame.DEFAULT)
                        ? new WindowCall.Aggregate(aggregate.call(), aggregate.distinct(), WHOLE_PARTITION)
                        : call);
        return calls.stream().allMatch(MergeWindows::ignoresTies) ? calls : null;
    }

    private static boolean ignoresTies(WindowCall call) {
        if (call instanceof WindowCall.Builtin builtin && !builtin.function().readsFrame()) {
            return EnumSet.of(WindowFunction.ROW_NUMBER, WindowFunction.NTILE, WindowFunction.LAG, WindowFunction.LEAD)
                    .contains(builtin.function());
        }
        WindowFrame frame = call.frame();
        return frame.unit() == WindowFrame.Unit.ROWS
                && frame.exclusion() != WindowFrame.Exclusion.GROUP
                && frame.exclusion() != WindowFrame.Exclusion.TIES;
    }
}
