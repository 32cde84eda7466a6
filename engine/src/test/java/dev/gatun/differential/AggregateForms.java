package dev.gatun.differential;

import java.util.List;

/**
 * Calls of aggregates, written as in {@link Grammar}. {@code #} marks where FILTER and OVER go, if not at the end, and
 * {@code <row>} stands for columns that tell the rows apart.
 */
final class AggregateForms {
    static final List<Grammar.Rule> SIMPLE = Grammar.parse("""
            bool: {bool_and|bool_or}({bool})
            int: {count_if|countif}({bool})
            int: {bit_and|bit_or|bit_xor}({int})
            text: CAST({arg_min|arg_max}(CAST({int|text|date|decimal|timestamp} AS VARCHAR), $2)# AS VARCHAR)
            text: {min_by|max_by}(CAST({int} AS VARCHAR), $2)
            text: CAST({min|max}({int|date|decimal}, {1|3|20})# AS VARCHAR)
            """);

    /** Moved away from zero where terms may cancel, since the tolerance is relative. */
    static final List<Grammar.Rule> CLOSE = Grammar.parse("""
            float: ({var_samp|var_pop|variance|stddev|stddev_samp|stddev_pop}({small})# + 1)
            float: ({var_samp|stddev_pop}({small} / 8 + 1000)# + 1)
            float: ({covar_samp|covar_pop}({small}, {small})# + 1e7)
            float: (corr({small}, {small})# + 2)
            float: ({regr_avgx|regr_avgy|regr_sxx|regr_syy|regr_count}({small}, {small})# + 1e4)
            float: (regr_slope({small}, {small})# + 1e4)
            float: (entropy({int|text|date})# + 1)
            float: (quantile_cont({small}, {0|0.1|0.25|0.9|1})# + 1e4)
            """);

    /** Those that keep all their values. */
    static final List<Grammar.Rule> COLLECTING = Grammar.parse("""
            float: median({small})
            text: median({text})
            float: mad(CAST({small} AS DOUBLE))
            text: CAST(histogram({int|date|bool})# AS VARCHAR)
            int: quantile_disc({int}, {0|0.1|0.5|0.75|1})
            text: CAST(quantile_disc({text|date|decimal|timestamp}, {0.2|0.5|0.99})# AS VARCHAR)
            text: CAST(quantile_disc({int}, [0.25, 0.5])# AS VARCHAR)
            text: string_agg({|DISTINCT }left({text}, 9), {','|''|' é '} ORDER BY left($2, 9) {ASC|DESC})
            text: CAST({list|array_agg}({int|date|bool|decimal} ORDER BY $2 {ASC|DESC} NULLS {FIRST|LAST})# AS VARCHAR)
            text: CAST(list(DISTINCT {int|date} ORDER BY $1)# AS VARCHAR)
            text: CAST({first|last|any_value}({int|text|time} ORDER BY $2 {ASC|DESC} NULLS {FIRST|LAST})# AS VARCHAR)
            """);

    static final List<Grammar.Rule> BY_ROW = Grammar.parse("""
            text: string_agg(left({text}, 9), '/' ORDER BY {any} {ASC|DESC}, <row>)
            text: CAST({arg_min|arg_max|arg_max_null}({int|text|date|decimal}, {int|text|float} ORDER BY <row>)# AS VARCHAR)
            text: CAST(list({int|date|bool} ORDER BY {any} NULLS {FIRST|LAST}, <row>)# AS VARCHAR)
            text: CAST({first|last|any_value}({int|text|decimal|timestamp} ORDER BY {any}, <row> DESC)# AS VARCHAR)
            """);

    private AggregateForms() {}
}
