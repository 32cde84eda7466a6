package dev.gatun.bench.query;

import java.util.List;

/** The texts are nearly all different, so that a function runs for each row and not once for a dictionary's entry. */
final class FunctionQueries {
    private static final String DOCUMENTS = """
            (SELECT concat('{"product": ', product, ', "visit": "', visit, '", "tags": ["a", "', kind, '", ', region, '], "page": {"url": "', url, '"}}') AS j FROM events)""";

    static final List<Query> ALL = List.of(
            of("time-parts", "sum(year(happened) + month(happened) + week(happened) + hour(happened))"),
            of("time-buckets", "max(date_trunc('month', happened)), max(time_bucket(INTERVAL 15 MINUTE, happened))"),
            of("time-differences", """
                    sum(date_diff('day', DATE '2020-01-31', happened) + date_sub('month', DATE '2020-01-31', happened))"""),
            of("time-zones", "max(timezone('America/New_York', to_timestamp(product * 9973)))"),
            of("time-strftime", "max(strftime(happened, '%Y-%m-%d %H:%M:%S'))"),
            of("time-strptime", "max(strptime(happened::VARCHAR, ['%Y-%m-%d %H:%M:%S.%f', '%Y-%m-%d %H:%M:%S']))"),
            of("math-angles", "sum(sin(score) + cos(score) + atan2(score, 0.3))"),
            of("math-powers", "sum(exp(score) + ln(amount) + pow(score, 1.7) + sqrt(amount))"),
            of("math-rounding", "sum(round(amount, 2) + floor(amount))"),
            of("math-bits", "sum(bit_count(xor(id, customer) & (product << 3))), sum(gcd(product, store))"),
            of("text-case", "max(upper(url)), max(reverse(visit))"),
            of("text-cutting", "max(split_part(url, '/', 4)), max(substring(url, 22, 9)), max(trim(visit, 'v1'))"),
            of("text-building", "max(concat_ws('-', seller, visit)), max(lpad(visit, 30, '*'))"),
            of("text-replacing", "max(replace(url, 'item', 'page')), max(translate(visit, 'abc', 'xy'))"),
            of("text-formatting", "max(printf('%08d %s', product, visit))"),
            of("text-distances", "sum(levenshtein(seller, visit)), sum(jaro_winkler_similarity(seller, visit))"),
            of("text-encodings", "max(hex(id)), max(to_base64(encode(visit))), max(url_encode(url))"),
            of("regex-match", "count(*) FILTER (WHERE regexp_matches(url, '(books|music)/\\w+\\?id=\\d*77$'))"),
            of("regex-extract", "max(regexp_extract(url, '/(\\w+)/item', 1))"),
            of("regex-replace", "max(regexp_replace(visit, '[0-9]+', '#', 'g'))"),
            of("list-slices", "sum(len(list_reverse(range(region * 2))[2:5] || [id, customer]))"),
            of(
                    "list-sets",
                    "sum(list_unique([region, store, quantity, product % 10, 3])), count_if([store, quantity] && [1, 2, 3])"),
            of(
                    "list-sorts",
                    "sum(list_sort([product, store, quantity, region])[2]), max(list_sort(string_split(url, '/'))[3])"),
            of("list-aggregates", "sum(list_sum(range(region * 2))), max(array_to_string([seller, visit], '-'))"),
            of("list-vectors", "sum(list_cosine_similarity([score, region, product, 1], [1, 2, 3, score]))"),
            of(
                    "list-lambdas",
                    "sum(len([x * product FOR x IN range(region * 2) IF x % 3 = 0])), sum(list_reduce(range(region + 1), lambda a, x: a * 3 + x))"),
            of("json-extract", "max(j ->> '$.page.url'), sum(json_array_length(j, 'tags'))", DOCUMENTS),
            of("json-wildcards", "sum(len(j ->> '$.tags[*]')), max(json_keys(j)[2])", DOCUMENTS),
            of("json-conversion", """
                    sum(from_json(j, '{"product": "INTEGER", "visit": "VARCHAR"}').product)""", DOCUMENTS),
            of("json-writing", "sum(strlen(json_object('id', id, 'url', url, 'counts', [store, quantity])))"),
            of("hash-digests", "max(md5(url)), max(sha256(visit))"),
            // The engines' hashes differ, so the answer is only that every bit is used.
            of("hash-numbers", "bit_or(hash(id, url))"));

    private FunctionQueries() {}

    private static Query of(String name, String items) {
        return of(name, items, "events");
    }

    private static Query of(String name, String items, String from) {
        return Query.ordered(name, "SELECT " + items + " FROM " + from);
    }
}
