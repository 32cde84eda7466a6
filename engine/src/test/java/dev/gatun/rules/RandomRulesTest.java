package dev.gatun.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.optimize.Rule;
import dev.gatun.plan.LogicalPlan;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Any choice of rules keeps a random query's rows, and raises no error that the query as written does not. */
class RandomRulesTest {
    private static final int FIRST_SEED = Integer.getInteger("gatun.seed", 0);
    private static final int SEEDS = Integer.getInteger("gatun.seeds", 400);

    @AutoClose
    private final Runner runner = new Runner();

    @Test
    void rulesKeepRowsAndGuards() {
        int compared = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            String sql = new RandomSql(random).statement();
            LogicalPlan plan = Tables.random(random.nextLong()).resolve(sql);
            Set<Rule> some = EnumSet.allOf(Rule.class);
            some.removeIf(rule -> rule == Rule.ORDER_JOINS || random.nextInt(3) == 0);
            for (Set<Rule> rules : List.of(EnumSet.allOf(Rule.class), some)) {
                compared += runner.assertSameRows(plan, rules, "seed " + seed + ", " + rules + ": " + sql) ? 1 : 0;
            }
        }
        assertThat(compared).as("queries that do not fail as written").isGreaterThan(SEEDS);
    }
}
