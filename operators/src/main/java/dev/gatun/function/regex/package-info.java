/**
 * Regular expressions in RE2's syntax, matched on UTF-8 in place. A pattern is parsed to a {@link Term} and compiled
 * to a {@link Program}, whose {@link Automaton} is built as a {@link Searcher} needs it. Nothing backtracks.
 */
@NullMarked
package dev.gatun.function.regex;

import org.jspecify.annotations.NullMarked;
