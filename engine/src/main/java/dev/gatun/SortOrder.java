package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Term;
import java.util.Arrays;
import java.util.List;

/** One key of a sort. Nulls come last in both directions, unless asked for first. */
public final class SortOrder {
    private final OrderItem item;

    SortOrder(Term term, boolean descending, boolean nullsFirst) {
        this.item = new OrderItem(term, descending, nullsFirst);
    }

    public SortOrder nullsFirst() {
        return new SortOrder(item.term(), item.descending(), true);
    }

    public SortOrder nullsLast() {
        return new SortOrder(item.term(), item.descending(), false);
    }

    static SortOrder[] ascending(String... names) {
        return Arrays.stream(names).map(Expressions::asc).toArray(SortOrder[]::new);
    }

    static List<OrderItem> items(SortOrder... orders) {
        if (orders.length == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "a sort order needs at least one key");
        }
        return Arrays.stream(orders).map(order -> order.item).toList();
    }
}
