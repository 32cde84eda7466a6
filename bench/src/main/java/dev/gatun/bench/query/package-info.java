/**
 * Whole queries against peers. A suite is workloads, each of tables and queries; a new peer is a {@link
 * dev.gatun.bench.query.Contender}, and a new way to hold a table is a {@link dev.gatun.bench.query.Table.Form}.
 */
@NullMarked
package dev.gatun.bench.query;

import org.jspecify.annotations.NullMarked;
