package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Range joins that would compare billions of pairs if they did not search. */
class RangeSearchTest extends EngineFixture {
    @Test
    void oneKeyIsCommonAmongRareOnes() {
        assertThat(rows(db.sql("""
                SELECT count(*), sum(l.n - r.n) FROM (SELECT n, n // 1000000 AS k FROM range(80000) AS t(n)) AS l
                ASOF JOIN (SELECT 2 * i AS n, CASE WHEN i < 40000 THEN 0 ELSE i END AS k FROM range(50000) AS t(i)) AS r
                USING (k, n)"""))).containsExactly("80000|40000");
    }

    @Test
    void boundsCanOverflowAndKeysAreNull() {
        assertThat(rows(db.sql("""
                WITH t AS (SELECT n, nullif(n % 2, 0) AS k FROM range(60000) AS t(n))
                SELECT count(*) FROM t AS a JOIN t AS b
                ON a.k IS NOT DISTINCT FROM b.k AND a.n BETWEEN b.n - 2 AND b.n + 2"""))).containsExactly("179996");
    }

    @Test
    void aWideBoundComesBeforeTwoNarrowOnes() {
        assertThat(rows(db.sql("""
                WITH t AS (SELECT n, n - 1 AS low, n + 1 AS high, -n AS other FROM range(50000) AS t(n))
                SELECT count(*) FROM t AS a JOIN t AS b ON a.other <= b.n AND a.n BETWEEN b.low AND b.high"""))).containsExactly("149998");
    }

    @Test
    void mostPairsMatchAndOneIsAskedFor() {
        assertThat(rows(db.sql("""
                SELECT count(*) FROM (SELECT n, n % 1000 AS m FROM range(30000) AS t(n)) AS a
                WHERE EXISTS (FROM (SELECT n, n % 999 AS m FROM range(100000) AS t(n)) AS b WHERE b.n > a.n AND b.m > a.m)"""))).containsExactly("29940");
    }
}
