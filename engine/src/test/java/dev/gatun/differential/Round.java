package dev.gatun.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.gatun.DataFrame;
import dev.gatun.Expressions;
import dev.gatun.SortOrder;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The table of one seed, and the queries that are checked on it. */
final class Round {
    enum Verdict {
        SAME_ROWS,
        BOTH_EMPTY,
        BOTH_FAILED,
        /** One engine computed a failing expression that the other had the right to skip. */
        NOT_COMPARED
    }

    private static final long AMPLE_MEMORY = 4L << 30;
    private static final int SEEDS_PER_LARGE_TABLE = 20;

    private final long seed;
    private final Oracle oracle;
    private final Path folder;
    private final Dice dice;
    private final Table table;
    private final Relation relation;
    private final List<Term> literals;

    Round(long seed, Oracle oracle, Path folder) throws SQLException, IOException {
        this.seed = seed;
        this.oracle = oracle;
        this.folder = folder;
        this.dice = new Dice(seed);
        int rows = seed % SEEDS_PER_LARGE_TABLE == 0
                ? dice.oneOf(120_000, 300_000)
                : dice.oneOf(
                        dice.size(100) - 1,
                        dice.between(50, 300),
                        dice.between(300, 2000),
                        dice.between(50, 300),
                        dice.between(300, 2000),
                        dice.size(10_000));
        this.table = Table.random(rows, dice);
        this.literals = oracle.load("t", table, dice);
        List<Term> columns = table.columns().stream()
                .map(column -> new Term(column.name(), column.type().kind()))
                .toList();
        this.relation = new Relation("t", columns, true, List.of());
    }

    int queries() {
        return table.rows() > Table.LARGE ? 6 : 20;
    }

    Verdict checkNext() {
        Dice own = dice.fork();
        return own.percent(6) ? checkMerge(own) : checkQuery(own);
    }

    private Verdict checkQuery(Dice own) {
        Risk risk = own.percent(70) ? Risk.NONE : own.oneOf(Risk.UNAVOIDABLE, Risk.ANYWHERE);
        Relation query = new Queries(relation, table.rows(), literals, own, risk).query();
        Outcome expected = expected(query);
        if (expected instanceof Outcome.Answer answer && answer.rows().isEmpty() && own.percent(75)) {
            // Chance gives more empty results than are worth checking.
            return checkQuery(own);
        }
        return check(query, expected, risk, own, trial -> {
            trial.register("t");
            return trial.engine.sql(query.sql());
        });
    }

    /** Deals the rows out to sorted inputs. Their merge is a sort by the keys, then by input, then by place. */
    private Verdict checkMerge(Dice own) {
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
        Relation query =
                new Relation("FROM t" + keys + input + ", id LIMIT " + limit, relation.columns(), true, List.of());
        return check(query, expected(query), Risk.NONE, own, trial -> {
            List<DataFrame> sorted = new ArrayList<>();
            for (int index = 0; index < inputs; index++) {
                trial.register("t" + index);
                sorted.add(trial.perhapsThroughArrow(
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

    private Verdict check(Relation query, Outcome expected, Risk risk, Dice own, Preparation preparation) {
        // Memory that runs out at a random moment must be freed too.
        boolean starved = own.percent(10);
        Trial trial =
                new Trial(table, starved ? 1000L * own.size(2000 + table.rows() / 10) : AMPLE_MEMORY, own, folder);
        try (trial) {
            return judge(trial.run(preparation.prepare(trial)), expected, query, risk);
        } catch (IOException | RuntimeException | AssertionError failure) {
            if (starved
                    && failure instanceof GatunException refusal
                    && refusal.code() == ErrorCode.OUT_OF_MEMORY
                    && refusal.getSuppressed().length == 0) {
                return check(query, expected, risk, own, preparation);
            }
            throw report(trial.toString(), query, failure);
        }
    }

    private AssertionError report(String setting, Relation query, Throwable failure) {
        String columns = table.columns().stream()
                .map(column -> column.name() + " " + column.type().sql())
                .collect(joining(", "));
        return new AssertionError(
                "seed %d: %s%nt(%s)%n%s%n%s".formatted(seed, setting, columns, query.sql(), failure), failure);
    }

    private static Verdict judge(Outcome ours, Outcome theirs, Relation query, Risk risk) {
        if (ours instanceof Outcome.Answer answer && theirs instanceof Outcome.Answer expected) {
            answer.assertMatches(expected, query);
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
        if (risk != Risk.ANYWHERE) {
            fail(ours instanceof Outcome.Failure ? "only Gatun fails: " + ours : "only DuckDB fails: " + theirs);
        }
        return Verdict.NOT_COMPARED;
    }
}
