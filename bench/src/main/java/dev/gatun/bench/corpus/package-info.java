/** Runs SQLite's sqllogictest corpus, and asks DuckDB wherever Gatun does not give SQLite's answer. */
@NullMarked
package dev.gatun.bench.corpus;

import org.jspecify.annotations.NullMarked;
