package dev.gatun.differential;

import java.util.List;
import java.util.Locale;

/**
 * The forms of expressions, one to a line: the result's kind, marks, a colon and a template.
 *
 * <p>In a template, {@code {int}} is an expression of that kind, {@code {=int}} a literal, {@code {*int}} a list of
 * literals, {@code {a|b}} either, and {@code $1} repeats the first of these. {@code any} is one kind throughout a line.
 * The mark {@code !} says that the form can fail, {@code ~} that an engine may skip some operands, and {@code =} that
 * it gives any one of equal values.
 */
final class Grammar {
    /** @param kind null for any */
    record Rule(Kind kind, boolean canFail, boolean skips, boolean choosesAmongEquals, String template) {}

    static final List<Rule> EXPRESSIONS = parse("""
            any: CASE WHEN {bool} THEN {any} ELSE {any} END
            any: CASE WHEN {bool} THEN {any} WHEN {bool} THEN {any|=any} END
            any~: CASE {small} WHEN {=small} THEN {any} WHEN {small} THEN NULL ELSE {any} END
            any: coalesce({any}, {any}, {any|=any})
            any: ifnull({any}, {=any})
            any: if({bool}, {any|=any}, {any})
            any~: nullif({any}, {any|=any})
            any=: {greatest|least}({any}, {any|=any}, {any})

            bool: ({any} {=|<>|<|<=|>|>=} {any})
            bool: ({any} {=|<>|<|<=|>|>=} {=any})
            bool: ({any} {<|<=|>|>=} {=any})
            bool: ({=any} {=|!=|<|<=|>|>=} {any})
            bool: ({int|decimal|float} {=|<>|<|<=|>|>=} {int|decimal|float|2.5|-1|1e2|300|5000000000})
            bool: ({date|timestamp|instant} {=|<|>=} {date|timestamp|instant|'1970-01-03'})
            bool: ({any} IS {|NOT} NULL)
            bool: ({bool} IS {|NOT} {TRUE|FALSE})
            bool~: ({any} IS {|NOT} DISTINCT FROM {any|=any|NULL})
            bool~: ({any} {|NOT} BETWEEN {=any|any} AND {=any})
            bool~: ({any} {|NOT} IN ({*any}))
            bool~: ({any} {|NOT} IN ({*any}, {any|NULL}))
            bool~: ({any} {>|>=} {=any} AND {bool} AND $1 {<|<=|=} {=any})
            bool~: ({bool} AND {bool})
            bool~: ({bool} OR {bool})
            bool~: ({bool} OR {bool} OR {bool|NULL})
            bool~: ({int|decimal|float} IN ({0|1|2.5|1e0}, {-1|3|300}, {7|0.25|NULL}))
            bool~: ({int|decimal|float} BETWEEN {0|-2.5|-1000} AND {3|0.75|1e2|70000})
            bool: (NOT {bool})
            bool: ({text} {|NOT} {LIKE|ILIKE} {'a%'|'%a'|'%b%'|'_'|'%1_'|'%é%'|'e%s1%'|'__%a%_'|''|'%'|text})
            bool: ({text} LIKE {'%#%%'|'%#_'|'_#%%'} ESCAPE '#')
            bool: {contains|starts_with|ends_with}({text}, {text|'a'|'1'|''})
            bool: {isnan|isinf|isfinite}({float})
            bool: isfinite({date|timestamp})
            bool: CAST({int|decimal} AS BOOLEAN)
            bool: TRY_CAST({text} AS BOOLEAN)

            small: CAST({int} % {2|7|100|1000} AS INTEGER)
            small: CAST(length({text}) % 100 AS INTEGER)
            small: CAST({bool} AS INTEGER)
            small: CAST(sign({int|decimal|wide}) AS INTEGER)
            small: (- {small})

            int: {small}
            int: ({small} {+|-|*} {small})
            int: {round|trunc}({small}, {-1|0|2})
            int: {nanosecond|hour}({time_ns|time})
            int: date_part({'timezone'|'timezone_hour'|'timezone_minute'}, {instant})
            int: ({int} {//|%} {2|3|10|1000})
            int: mod({int}, 5)
            int: (TRY_CAST({int} AS INTEGER) {+|-|*} CAST({small} AS BIGINT))
            int: CASE WHEN {small} <> 0 THEN {small} {//|%} $1 END
            int: CASE WHEN {int} BETWEEN 0 AND 11 THEN $1 * $1 ELSE $1 END
            int: CASE WHEN {int} < -128 THEN NULL WHEN $1 > 127 THEN 0 ELSE CAST($1 AS TINYINT) END
            int: CASE WHEN TRY_CAST({text} AS INTEGER) IS NOT NULL THEN CAST($1 AS INTEGER) END
            int: coalesce({int}, CASE WHEN $1 IS NOT NULL THEN CAST({text} AS INTEGER) END)
            int: TRY_CAST({int|decimal|wide|float|text} AS {TINYINT|SMALLINT|INTEGER|BIGINT|UTINYINT|USMALLINT|UINTEGER|UBIGINT})
            int: {length|strlen}({text})
            int: octet_length({blob})
            int: strpos({text}, {text|'a'|'1'})
            int: POSITION({'b'|'é'} IN {text})
            int: {year|quarter|month|week|day|dayofweek|isodow|dayofyear|isoyear|yearweek|era|decade|century|millennium}({date|timestamp})
            int: CASE WHEN {instant} > '0001-02-01' THEN {year|month|week|day|isodow|dayofyear|century}($1) END
            int: EXTRACT({hour|minute|second|millisecond|microsecond} FROM {time|timestamp|instant|interval})
            int: date_part({'year'|'month'|'day'}, {date|interval})
            int~: CASE WHEN isfinite({date}) AND isfinite({date}) THEN $1 - $2 END
            int!: ({int} {+|-|*} {int})
            int!: ({int} {//|%} {int})
            int!: abs({int})
            int!: CAST({int|decimal|float|text} AS {TINYINT|INTEGER|BIGINT|USMALLINT|UBIGINT})

            decimal: TRY_CAST({int|decimal|wide|text} AS {DECIMAL(4,1)|DECIMAL(9,3)|DECIMAL(18,2)|DECIMAL(28,8)})
            decimal: (TRY_CAST({decimal} AS DECIMAL(12,2)) {+|-|*} {small|1.5|0.07})
            decimal: (TRY_CAST({decimal} AS DECIMAL(24,5)) {+|-} TRY_CAST({decimal} AS DECIMAL(9,1)))
            decimal: {abs|-}({decimal})
            decimal: CAST({floor|ceil|round|trunc}({decimal}) AS DECIMAL(30,1))
            decimal: {round|trunc}({decimal}, {1|3})
            decimal: ({decimal} % {3|0.7})
            decimal: coalesce({decimal}, TRY_CAST({int} AS BIGINT))
            decimal: (TRY_CAST({decimal} AS DECIMAL(7,2)) * (1 - TRY_CAST({decimal} AS DECIMAL(7,2))))
            decimal: TRY_CAST({float} AS DECIMAL(9,2))
            decimal!: CAST({decimal} {+|-|*} {decimal|int} AS DECIMAL(30,10))
            decimal!: CAST({decimal|int|text} AS {DECIMAL(4,1)|DECIMAL(18,4)})
            wide: CAST({int|decimal} AS DECIMAL(38,4))
            wide: {abs|-}({wide})
            wide!: ({wide} {+|-} {wide})

            float: ({float} {+|-|*} {float|small})
            float: CASE WHEN {float|small} <> 0 THEN {float|small} / $1 END
            float: CASE WHEN {float} >= 0 THEN sqrt($1) END
            float: CASE WHEN {float} > 0 THEN TRY_CAST({ln|log10}($1) AS FLOAT) END
            float: TRY_CAST({exp(|power(1.5, |(1.1 ^ }{small}) AS FLOAT)
            float: {abs|floor|ceil|round|trunc|-}({float})
            float: round({float}, {1|2|-1})
            float: CAST({int|small} AS {FLOAT|DOUBLE})
            float: CAST(TRY_CAST({decimal} AS DECIMAL(15,2)) AS DOUBLE)
            float: TRY_CAST({float|text} AS {FLOAT|DOUBLE})
            float: CAST(CAST(CAST({float} AS DOUBLE) AS VARCHAR) AS DOUBLE)
            float: epoch({date|time|interval})
            float: ({greatest|least}({float}, {float|small}) + 0)
            float: CASE WHEN {bool} THEN {float} ELSE {int} END
            float: ({int|small} / {3|-8|2.5})
            float: CAST({decimal|wide} AS {DOUBLE|FLOAT})
            float: {epoch|julian}({date|timestamp})
            float!: ({float|int} {/|%} {float})
            float!: sqrt({float})

            text: CAST({bool|int|decimal|wide|blob|date|time|time_ns|timestamp|timestamp_ns|instant|interval} AS VARCHAR)
            text: ({text} || {text|int|=text})
            text: concat({text}, {int|text|date}, {text})
            text: {lower|upper|trim|ltrim|rtrim}({text})
            text: {trim|ltrim|rtrim}({text}, {text|'aé '})
            text: TRIM({BOTH|LEADING|TRAILING} 'e0' FROM {text})
            text: {substring|left|right}({text}, {small|1|4|12|13|-1})
            text: SUBSTRING({text} FROM {small|2} FOR {small|1|12})
            text: replace({text}, {text|'a'|'1'}, {=text})
            text: repeat({text}, {small} % 4)
            text: chr(abs({small}) + 1)
            text: CASE WHEN {bool} THEN upper(if($1, {text}, {text})) ELSE upper(if($1, $3, $4)) END
            blob: ({blob} || {blob})
            blob: TRY_CAST({text} AS BLOB)

            date: ({date} {+|-} {small})
            date: CAST({timestamp|instant} AS DATE)
            date: (DATE '2020-02-29' + {small})
            date: TRY_CAST(CAST({date} AS VARCHAR) AS DATE)
            date: CASE WHEN {text} LIKE '19__-__-__' AND length(replace($1, '-', '')) = 8 THEN TRY_CAST($1 AS DATE) END
            time: TRY_CAST({timestamp} AS TIME)
            time!: CAST({timestamp} AS TIME)
            time: TRY_CAST(CAST({time} AS VARCHAR) AS TIME)
            time_ns: CAST(CAST({time_ns|time} AS VARCHAR) AS TIME_NS)
            time: ({time} {+|-} {interval})
            timestamp: CAST({date|timestamp|instant} AS TIMESTAMP)
            timestamp: ({date|timestamp} {+|-} {interval})
            timestamp: CAST(CAST({timestamp|date} AS VARCHAR) AS TIMESTAMP)
            timestamp: CAST(CAST({timestamp} AS TIMESTAMP) AS {TIMESTAMP_S|TIMESTAMP_MS})
            timestamp: CAST({timestamp_ns} AS TIMESTAMP)
            timestamp: ({date} + {time})
            timestamp: date_trunc({'year'|'quarter'|'month'|'week'|'day'|'hour'|'minute'|'second'}, {date|timestamp})
            timestamp: CASE WHEN year({instant}) BETWEEN 1970 AND 2030 THEN $1 AT TIME ZONE {'Europe/Helsinki'|'America/New_York'} END
            timestamp_ns: CASE WHEN year({timestamp}) BETWEEN 1700 AND 2200 THEN CAST($1 AS TIMESTAMP_NS) END
            timestamp_ns!: CAST({timestamp} AS TIMESTAMP_NS)
            instant: CAST({date|timestamp} AS TIMESTAMPTZ)
            instant: CASE WHEN year({timestamp}) BETWEEN 1970 AND 2030 THEN timezone({'Europe/Helsinki'|'Australia/Lord_Howe'}, $1::TIMESTAMP) END
            instant: ({instant} {+|-} {interval})
            instant: date_trunc({'month'|'day'|'hour'}, {instant})
            interval: (INTERVAL ({small}) {YEAR|MONTH|DAY|HOUR|SECOND})
            interval: ({interval} {+|-} {interval})
            interval: ({interval} * {2|-1|3})
            interval: ({interval} {*|/} {1.5|4|-7})
            interval: CAST(CAST({interval} AS VARCHAR) AS INTERVAL)
            interval: (- {interval})
            interval: CASE WHEN year({timestamp}) BETWEEN 1900 AND 2100 THEN $1 - {TIMESTAMP '1970-01-01 12:00:00'} END
            """);

    /** Conditions, each with an integer that can fail only in the rows that it excludes. */
    static final List<String> GUARDS = List.of(
            "{small} <> 0 => (1000 // $1)",
            "TRY_CAST({text} AS INTEGER) IS NOT NULL => CAST($1 AS INTEGER)",
            "{int} BETWEEN -100 AND 100 => CAST($1 AS TINYINT)");

    private Grammar() {}

    static List<Rule> parse(String lines) {
        return lines.lines().filter(line -> !line.isBlank()).map(Grammar::rule).toList();
    }

    private static Rule rule(String line) {
        String head = line.substring(0, line.indexOf(':'));
        String name = head.replaceAll("[!~=]", "");
        return new Rule(
                name.equals("any") ? null : Kind.valueOf(name.toUpperCase(Locale.ROOT)),
                head.contains("!"),
                head.contains("~"),
                head.contains("="),
                line.substring(head.length() + 2));
    }
}
