package dev.gatun.differential;

import java.util.List;

/**
 * Calls of the wider library of functions, written as in {@link Grammar}. A result whose last digit may differ is cut
 * to a FLOAT.
 */
final class FunctionForms {
    private static final String MATH = """
            int: ({int} {&|>>} {1|3|6})
            int: xor({small}, ~ {small})
            int: (abs({small}) << {0|1|9})
            int: bit_count({int})
            int: {gcd|lcm}({small}, {small})
            int: CAST(factorial(abs({small}) % 20) AS BIGINT)
            int!: (TRY_CAST({int} AS INTEGER) << {small})
            bool: signbit(CASE WHEN NOT isnan({float}) THEN $1 END)
            float: TRY_CAST({sin|cos|atan|tanh|asinh|cbrt|degrees|radians}({small|decimal}) AS FLOAT)
            float: TRY_CAST({asin|acos|atanh|log2|acosh}({small} / 100) AS FLOAT)
            float: TRY_CAST(atan2({small}, {small}) AS FLOAT)
            float: even(TRY_CAST({decimal} AS DECIMAL(12,2)))
            float: nextafter(CAST({float} AS DOUBLE), CAST({float} AS DOUBLE))
            """;

    private static final String TIME = """
            int: {date_diff|date_sub}({'year'|'quarter'|'month'|'week'|'day'|'hour'|'second'}, {date|timestamp}, {date|timestamp})
            int: date_diff({'hour'|'minute'|'millisecond'}, {time}, {time})
            int: CASE WHEN isfinite({date|timestamp}) THEN {epoch_ms|epoch_us}($1) END
            text: {dayname|monthname}({date|timestamp})
            text: strftime({date|timestamp}::TIMESTAMP, {'%Y-%m-%d %H:%M:%S.%f'|'%a %-d %B %y'|'%j %U %W %w'|'%I:%M %p'|'%G-%V-%u'})
            date: last_day({date|timestamp})
            date: make_date(1970 + {small}, abs({small}) % 12 + 1, abs({small}) % 28 + 1)
            date!: make_date(2000 + {small}, 2, abs({small}) % 4 + 27)
            time: make_time(abs({small}) % 24, abs({small}) % 60, abs({small}) % 60 + 0.25)
            timestamp: CAST(time_bucket(INTERVAL {15 MINUTE|7 DAY|3 MONTH|5 HOUR}, CAST({timestamp} AS TIMESTAMP)) AS TIMESTAMP)
            date: time_bucket(INTERVAL {2 DAY|1 WEEK|5 MONTH}, {date}{|, DATE '1961-04-12'})
            timestamp: epoch_ms({small} * 987654321::BIGINT)
            timestamp: CASE WHEN year({timestamp}) BETWEEN 1 AND 9999 THEN strptime(strftime($1::TIMESTAMP, {'%d/%m/%Y %H.%M.%S'|'%Y %j'|'%b %-d, %Y %I %p'}), $3) END
            instant: to_timestamp({small} * 1234567.5)
            interval: {to_years|to_months|to_weeks|to_days|to_hours|to_minutes|to_microseconds}({small})
            interval: age(CAST({timestamp|date} AS TIMESTAMP), CAST({timestamp|date} AS TIMESTAMP))
            """;

    private static final String TEXT = """
            text: {lpad|rpad}({text}, {small} % 30, {' '|'é-'|'🐢ab'})
            text: split_part({text}, {' '|'a'|'1'|''|'é'}, {1|2|-1|small})
            text: concat_ws({'-'|''|text}, {text}, {int|text|date}, {text})
            text: translate({text}, {'ab'|'é€1'|text}, {'X'|''|'🐢yz'})
            text: {md5|sha1|sha256|hex|url_encode|regexp_escape}({text})
            text: {hex|bin}({int})
            text: to_base64({blob})
            text: CAST(string_split({text}, {' '|'a'|'1'}) AS VARCHAR)
            text: printf({'%5d;%s'|'%-4d%3s'|'%+d %.2s'}, {small}, left(md5({text}), 4))
            text: regexp_replace({text}, {'[a-c]+'|'^.'|'\\d'|'(.)b'|'a*'|'\\s+$'}, {''|'<\\0>'|'é'}{|, 'g'|, 'gi'})
            text: regexp_extract({text}, {'([a-z]+)'|'(\\d)\\d?'|'(.)$'|'^(.*?)b'|'(\\W+)'}, {0|1})
            text: CAST(regexp_extract_all({text}, {'\\d'|'[a-z]+'|'é?€'}) AS VARCHAR)
            bool: {regexp_matches|regexp_full_match}({text}, {'a.*b'|'^\\d+$'|'(?i)É'|'[^ -~]'|'.*e.+'|'\\bb'|''})
            int: {ascii|unicode|bit_length}({text})
            int: {levenshtein|damerau_levenshtein}(left({text}, 20), left({text}, 20))
            blob: from_base64(to_base64({blob}))
            blob: encode({text})
            """;

    private static final String NESTED = """
            text: CAST({list_sort|list_reverse_sort|list_reverse|array_pop_back}([{date}, NULL, {date}]) AS VARCHAR)
            text: CAST({list_sort|list_reverse_sort|list_grade_up}([{small}, {small}, {small}]) AS VARCHAR)
            text: CAST(list_sort(list_distinct(string_split({text}, {''|'a'}))) AS VARCHAR)
            text: CAST(list_concat(range({small} % 4), [{small}::BIGINT]) AS VARCHAR)
            text: CAST(list_slice(string_split({text}, ''), {small} % 5, {2|-1|-3}) AS VARCHAR)
            text: CAST(list_transform(string_split({text}, {''|' '}), lambda x, i: upper(x) || i) AS VARCHAR)
            text: array_to_string(list_filter(range({small} % 9), lambda x: x % 2 = 0), {','|''})
            text: list_extract(string_split({text}, ''), {small} % 6)
            int: {list_sum|list_min|list_max|list_count|list_unique|len}([{small}, {small}, {small|NULL}])
            int: list_position(string_split({text}, ''), {'a'|'1'|'é'})
            bool: {list_has_any|list_has_all}(range({small} % 7), [{small}::BIGINT, 1])
            text: CAST(json_object('a', {int|bool|text|date}, 'b', [{small}]) AS VARCHAR)
            text: json_extract_string(json_object('a', {int|bool|text}, 'b', [{small}]), {'a'|'$.b[0]'|'/b'|'$.c'})
            """;

    static final List<Grammar.Rule> ALL = Grammar.parse(MATH + TIME + TEXT + NESTED);

    private FunctionForms() {}
}
