package dev.gatun.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Makes the window calls of one SELECT. */
final class Windows {
    /** Past this, a call whose result holds its whole frame takes too long. */
    private static final int MOST_ROWS_TO_COLLECT = 200;

    private static final String OFFSET = "{0|1|1|2|3|10|70|5000}";

    /** Sort keys that RANGE can count from, each with its distances. */
    private static final List<String> RANGES = List.of(
            "{small} => {0|1|2|10|500}",
            "TRY_CAST({int} AS INTEGER)::BIGINT => {0|1|3|1000000}",
            "TRY_CAST({decimal} AS DECIMAL(12,2)) => {0|1|0.25|100.5}",
            "CAST({float} AS DOUBLE) => {0|1|0.25|1e6}",
            "CASE WHEN isfinite({date}) THEN $1 END => INTERVAL {1 DAY|36 HOUR|1 MONTH|9 YEAR}",
            "CASE WHEN isfinite({timestamp}) THEN $1::TIMESTAMP END => INTERVAL {1 SECOND|90 MINUTE|2 DAY}");

    /**
     * @param total whether no two rows of a partition are peers
     * @param distance the template of an offset for RANGE, or null if the keys allow none
     */
    private record Over(String clauses, boolean sorted, boolean total, String distance) {}

    private final Queries queries;
    private final Terms rows;
    private final List<Term> unique;
    private final long rowCount;
    private final Dice dice;
    private final List<Over> used = new ArrayList<>();
    private final List<String> definitions = new ArrayList<>();

    /** @param unique columns that together tell the rows apart, or none if no such are known */
    Windows(Queries queries, Terms rows, List<Term> unique, long rowCount, Dice dice) {
        this.queries = queries;
        this.rows = rows;
        this.unique = unique;
        this.rowCount = rowCount;
        this.dice = dice;
    }

    /** @param mayBeClose whether the result may depend on the order of additions */
    Term call(boolean mayBeClose) {
        Over over = used.isEmpty() || dice.percent(50) ? over() : dice.pick(used);
        used.add(over);
        return switch (dice.below(over.total() ? 10 : 6)) {
            case 0 -> plain(dice.oneOf("rank()", "dense_rank()"), Kind.INT, over);
            case 1 -> plain(dice.oneOf("percent_rank()", "cume_dist()"), Kind.FLOAT, over);
            case 2, 3, 4, 5 ->
                framed(
                        new Aggregates(rows, unique, dice, Risk.NONE)
                                .overFrame(mayBeClose, rowCount <= MOST_ROWS_TO_COLLECT),
                        over);
            case 6 -> plain(fill("{row_number(|row_number(|ntile(1|ntile(3|ntile(64})"), Kind.INT, over);
            case 7 -> shifted(over);
            default -> {
                Term value = rows.any(20, Risk.NONE);
                String call = dice.percent(65)
                        ? dice.oneOf("first_value(", "last_value(") + value.sql()
                        : "nth_value(" + value.sql() + fill(", {1|2|3|40}");
                yield framed(value.named(call + nulls() + ")" + Aggregates.END_OF_CALL), over);
            }
        };
    }

    /** WINDOW and QUALIFY, which are to be asked for after the last {@link #call}. */
    String clauses() {
        String qualify = dice.percent(30) ? " QUALIFY " + condition() : "";
        return (definitions.isEmpty() ? "" : " WINDOW " + String.join(", ", definitions)) + qualify;
    }

    private String condition() {
        if (dice.percent(25)) {
            Term call = call(false);
            return call.sql() + (call.kind() == Kind.INT ? " % 2 = 0" : " IS NOT NULL");
        }
        Over over = over();
        String rank = over.total() && dice.percent(70) ? "row_number()" : dice.oneOf("rank()", "dense_rank()");
        return plain(rank, Kind.INT, over).sql() + fill(" {<=|<=|<|=|>} {1|1|2|3|20}");
    }

    private Term shifted(Over over) {
        Term value = rows.any(20, Risk.NONE);
        String rest = dice.percent(30) ? "" : fill(", {0|1|2|5|-1|300|small}");
        // DuckDB casts the default to the value's type, so only the same expression is sure to fit.
        String otherwise = rest.isEmpty() || dice.percent(60) ? "" : ", " + value.sql();
        String call = dice.oneOf("lag(", "lead(") + value.sql() + rest + otherwise + nulls() + ")";
        return value.named(call + " OVER (" + over.clauses() + ")");
    }

    private String nulls() {
        return dice.oneOf("", "", " IGNORE NULLS", " IGNORE NULLS", " RESPECT NULLS");
    }

    private Term plain(String call, Kind kind, Over over) {
        return new Term(call + " OVER (" + over.clauses() + ")", kind);
    }

    private Term framed(Term call, Over over) {
        String window = over.clauses();
        if (dice.percent(15)) {
            String name = queries.name("o");
            definitions.add(name + " AS (" + window + ")");
            window = name;
        }
        String text = " OVER (" + window + (dice.percent(25) ? "" : frame(over)) + ")";
        return call.named(Aggregates.withSuffix(call.sql(), text));
    }

    private Over over() {
        List<Term> groups = dice.several(0, 2, () -> key(50));
        String partition = groups.isEmpty() ? "" : "PARTITION BY " + Term.list(groups) + " ";
        if (dice.percent(20)) {
            String[] range = dice.pick(RANGES).split(" => ", -1);
            return new Over(partition + "ORDER BY " + fill(range[0]) + Queries.direction(dice), true, false, range[1]);
        }
        boolean total = !unique.isEmpty() && dice.percent(65);
        List<Term> keys = new ArrayList<>(dice.several(0, 2, () -> key(25)));
        keys.addAll(total ? unique : List.of());
        String order = keys.stream()
                .map(key -> key.sql() + Queries.direction(dice))
                .collect(Collectors.joining(", ", "ORDER BY ", ""));
        return new Over(partition + (keys.isEmpty() ? "" : order), !keys.isEmpty(), total, null);
    }

    private Term key(int percentCoarse) {
        return dice.percent(percentCoarse) ? new Term(fill("({int} % {2|3|17})"), Kind.INT) : rows.any(15, Risk.NONE);
    }

    private String frame(Over over) {
        String unit = over.distance() != null
                ? "RANGE"
                : over.total() && dice.percent(70) ? "ROWS" : over.sorted() && dice.percent(70) ? "GROUPS" : "RANGE";
        String distance = unit.equals("RANGE") ? over.distance() : OFFSET;
        List<String> bounds = distance == null
                ? List.of("UNBOUNDED PRECEDING", "CURRENT ROW", "UNBOUNDED FOLLOWING")
                : List.of("UNBOUNDED PRECEDING", "? PRECEDING", "CURRENT ROW", "? FOLLOWING", "UNBOUNDED FOLLOWING");
        int start = dice.below(bounds.size() - 1);
        int end = dice.between(Math.max(1, start), bounds.size() - 1);
        String text = " %s BETWEEN %s AND %s".formatted(unit, bounds.get(start), bounds.get(end));
        if (unit.equals("ROWS") && dice.percent(15)) {
            distance = "coalesce(abs({small}), 1)";
        }
        return fill(text.replace("?", String.valueOf(distance)))
                + (dice.percent(20) ? fill(" EXCLUDE {CURRENT ROW|GROUP|TIES|NO OTHERS}") : "");
    }

    private String fill(String template) {
        return rows.fill(template, Risk.NONE);
    }
}
