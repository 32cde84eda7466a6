package dev.gatun.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.gatun.DataFrame;
import dev.gatun.Expressions;
import dev.gatun.SortOrder;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.optimize.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The tables of one seed, and the queries that are checked on them. */
final class Round implements AutoCloseable {
    enum Verdict {
        SAME_ROWS,
        BOTH_EMPTY,
        BOTH_FAILED,
        /** One engine computed a failing expression that the other had the right to skip, or DuckDB gave up. */
        NOT_COMPARED
    }

    /** @param rules the only ones that the optimizer has in a second run */
    private record Question(Relation query, Outcome expected, Risk risk, Set<Rule> rules) {}

    private static final int PERCENT_WITH_OWN_ENGINE = 15;
    private static final int PERCENT_RENEWED = 10;
    private static final int MOST_ROWS_TO_PAIR = 500;
    private static final long AMPLE_MEMORY = 4L << 30;
    /** DuckDB is slow to parse and bind longer queries. */
    private static final int LONGEST_JOIN_TEXT = 6_000;

    private static final int SEEDS_PER_LARGE_TABLE = 20;
    static final int SEEDS_PER_LARGE_JOIN = 10;

    private final long seed;
    private final Oracle oracle;
    private final Counter counter = new Counter();
    private final Path folder;
    private final Dice dice;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final List<Relation> relations = new ArrayList<>();
    private final List<Term> literals = new ArrayList<>();
    private final Map<String, Path> files = new HashMap<>();
    private final int mostRows;

    /** Serves most queries, since registering tables costs more than querying them. */
    private Trial shared;

    private Round(long seed, List<Table> data, Dice dice, Oracle oracle, Path folder) throws SQLException, IOException {
        this.seed = seed;
        this.oracle = oracle;
        this.folder = folder;
        this.dice = dice;
        this.mostRows = data.stream().mapToInt(Table::rows).max().orElseThrow();
        oracle.findJoins(data.size() > 1);
        for (Table table : data) {
            String name = "t" + tables.size();
            tables.put(name, table);
            relations.add(table.named(name));
            literals.addAll(oracle.load(name, table, dice));
            if (data.size() > 1) {
                counter.load(name, table, dice);
            }
        }
    }

    static Round onOneTable(long seed, Oracle oracle, Path folder) throws SQLException, IOException {
        Dice dice = new Dice(seed);
        int rows = seed % SEEDS_PER_LARGE_TABLE == 0
                ? dice.oneOf(120_000, 300_000)
                : dice.oneOf(
                        dice.size(100) - 1,
                        dice.between(50, 300),
                        dice.between(300, 2000),
                        dice.between(50, 300),
                        dice.between(300, 2000),
                        dice.size(10_000));
        return new Round(seed, List.of(Table.random(rows, dice)), dice, oracle, folder);
    }

    static Round onSeveralTables(long seed, Oracle oracle, Path folder) throws SQLException, IOException {
        Dice dice = new Dice(-seed);
        // Correlated subqueries need a table that is small enough to pair with any other.
        List<Integer> sizes = new ArrayList<>(List.of(dice.between(1, 6)));
        if (seed % SEEDS_PER_LARGE_JOIN == 0) {
            sizes.addAll(List.of(dice.between(100_000, 200_000), dice.between(100_000, 140_000), dice.size(20_000)));
        } else {
            sizes.addAll(dice.several(2, 3, () -> dice.oneOf(dice.between(5, 30), dice.between(20, 150))));
            sizes.add(dice.oneOf(0, dice.between(5, 30), dice.between(150, 1500), dice.size(5_000)));
        }
        return new Round(seed, Table.related(sizes, dice), dice, oracle, folder);
    }

    /** Makes the queries read Parquet files. */
    Round overParquet() throws SQLException, IOException {
        for (Map.Entry<String, Table> table : tables.entrySet()) {
            files.put(
                    table.getKey(), ParquetFiles.write(table.getKey(), table.getValue(), oracle, dice.fork(), folder));
        }
        return this;
    }

    boolean isSmall() {
        return mostRows <= MOST_ROWS_TO_PAIR;
    }

    int queries() {
        return mostRows > Table.LARGE ? 3 : 10;
    }

    Verdict checkNext() {
        Dice own = dice.fork();
        return tables.size() == 1 && files.isEmpty() && own.percent(6) ? checkMerge(own) : checkQuery(own);
    }

    private Verdict checkQuery(Dice own) {
        boolean alone = tables.size() == 1;
        Risk risk = !alone || own.percent(70) ? Risk.NONE : own.oneOf(Risk.UNAVOIDABLE, Risk.ANYWHERE);
        Queries maker = new Queries(counter, relations, literals, own, risk);
        Relation query = maker.query();
        if (!alone && query.sql().length() > LONGEST_JOIN_TEXT) {
            return checkQuery(own);
        }
        Outcome expected = expected(query);
        if (expected instanceof Outcome.Answer answer && answer.rows().isEmpty() && own.percent(75)) {
            // Chance gives more empty results than are worth checking.
            return checkQuery(own);
        }
        // Without these rules, a join compares every pair of rows.
        Set<Rule> rules = alone || (mostRows <= MOST_ROWS_TO_PAIR && !maker.hasCommaJoin)
                ? Set.of()
                : Set.of(Rule.PUSH_FILTERS, Rule.ORDER_JOINS);
        Question question = new Question(query, expected, risk, rules);
        if (own.percent(PERCENT_WITH_OWN_ENGINE)) {
            return checkAlone(question, own, trial -> {
                register(trial, tablesOf(query), alone);
                trial.fillTables(query.sql());
                return trial.engine.sql(query.sql());
            });
        }
        try {
            renewShared(own);
            return check(question, shared, shared.engine.sql(query.sql()));
        } catch (IOException | RuntimeException | AssertionError failure) {
            throw report(String.valueOf(shared), query, failure);
        }
    }

    private void renewShared(Dice own) throws IOException {
        if (shared == null || own.percent(PERCENT_RENEWED)) {
            closeShared();
            shared = new Trial(mostRows, AMPLE_MEMORY, own.fork(), folder);
            register(shared, tables.keySet(), false);
            shared.fillTables(null);
        }
        shared.nextQuery();
    }

    private void register(Trial trial, Collection<String> names, boolean scannedOnce) throws IOException {
        for (String name : names) {
            if (files.isEmpty()) {
                trial.register(name, tables.get(name), scannedOnce);
            } else {
                trial.engine.register(name, files.get(name));
            }
        }
    }

    @Override
    public void close() {
        try (counter) {
            closeShared();
        }
    }

    private void closeShared() {
        try (Trial _ = shared) {
            shared = null;
        }
    }

    private List<String> tablesOf(Relation query) {
        return tables.keySet().stream()
                .filter(name -> Pattern.compile("\\b" + name + "\\b")
                        .matcher(query.sql())
                        .find())
                .toList();
    }

    /** Deals the rows out to sorted inputs. Their merge is a sort by the keys, then by input, then by place. */
    private Verdict checkMerge(Dice own) {
        Relation relation = relations.getFirst();
        Table table = tables.get(relation.sql());
        List<SortOrder> orders = new ArrayList<>();
        StringBuilder keys = new StringBuilder(" ORDER BY ");
        for (Term key : own.shuffled(relation.columns()).subList(0, own.size(3))) {
            boolean descending = own.percent(50);
            boolean nullsFirst = own.percent(50);
            SortOrder order = descending ? Expressions.desc(key.sql()) : Expressions.asc(key.sql());
            orders.add(nullsFirst ? order.nullsFirst() : order);
            keys.append(key.sql()).append(descending ? " DESC" : "").append(nullsFirst ? " NULLS FIRST, " : ", ");
        }
        int inputs = own.size(table.rows() > Table.LARGE ? 3 : 9);
        String input = "id // " + own.size(table.rows() + 1) + " % " + inputs;
        int limit = own.percent(30) ? own.size(table.rows() + 1) : table.rows();
        Relation query = new Relation(
                "FROM t0" + keys + input + ", id LIMIT " + limit, relation.columns(), true, List.of(), limit);
        return checkAlone(new Question(query, expected(query), Risk.NONE, Set.of()), own, trial -> {
            List<DataFrame> sorted = new ArrayList<>();
            for (int index = 0; index < inputs; index++) {
                trial.register("t" + index, table, own.pick(Form.KEEPING_TYPES));
                trial.fillTables(null);
                sorted.add(trial.perhapsKept(
                        trial.engine.sql("FROM t" + index + " WHERE " + input + " = " + index + keys + "id")));
            }
            DataFrame merged = trial.engine.mergeSorted(sorted, orders.toArray(SortOrder[]::new));
            return limit == table.rows() ? merged : merged.limit(limit);
        });
    }

    private interface Preparation {
        DataFrame prepare(Trial trial) throws IOException;
    }

    private Outcome expected(Relation query) {
        try {
            return oracle.run(query.sql());
        } catch (SQLException failure) {
            throw report("in DuckDB", query, failure);
        }
    }

    private Verdict check(Question question, Trial trial, DataFrame frame) {
        Verdict verdict = judge(trial.run(frame), question);
        if (trial.canRepeat() && mostRows <= Table.LARGE) {
            judge(trial.run(frame, question.rules()), question);
        }
        return verdict;
    }

    private Verdict checkAlone(Question question, Dice own, Preparation preparation) {
        // Memory that runs out at a random moment must be freed too.
        boolean starved = own.percent(40);
        Trial trial = new Trial(mostRows, starved ? 1000L * own.size(2000 + mostRows / 10) : AMPLE_MEMORY, own, folder);
        try (trial) {
            return check(question, trial, preparation.prepare(trial));
        } catch (IOException | RuntimeException | AssertionError failure) {
            if (starved
                    && failure instanceof GatunException refusal
                    && refusal.code() == ErrorCode.OUT_OF_MEMORY
                    && refusal.getSuppressed().length == 0) {
                return checkAlone(question, own, preparation);
            }
            throw report(trial.toString(), question.query(), failure);
        }
    }

    private AssertionError report(String setting, Relation query, Throwable failure) {
        String read = tablesOf(query).stream()
                .map(name -> name + ": " + tables.get(name))
                .collect(joining("\n"));
        return new AssertionError(
                "seed %d: %s%n%s%n%s%n%s".formatted(seed, setting, read, query.sql(), failure), failure);
    }

    private Verdict judge(Outcome ours, Question question) {
        Outcome theirs = question.expected();
        Risk risk = question.risk();
        if (ours instanceof Outcome.Answer answer && theirs instanceof Outcome.Answer expected) {
            answer.assertMatches(expected, question.query());
            return answer.rows().isEmpty() ? Verdict.BOTH_EMPTY : Verdict.SAME_ROWS;
        }
        if (ours instanceof Outcome.Failure(String message)) {
            assertThat(risk)
                    .as("nothing in the query can fail, but Gatun says: %s", message)
                    .isNotEqualTo(Risk.NONE);
            if (theirs instanceof Outcome.Failure) {
                return Verdict.BOTH_FAILED;
            }
        }
        // In finding joins, DuckDB moves conditions ahead of their guards. It also fails on some subqueries.
        if (risk != Risk.ANYWHERE && tables.size() == 1) {
            fail(ours instanceof Outcome.Failure ? "only Gatun fails: " + ours : "only DuckDB fails: " + theirs);
        }
        return Verdict.NOT_COMPARED;
    }
}
