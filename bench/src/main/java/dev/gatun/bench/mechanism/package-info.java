/** The engine's mechanisms on whole jobs, each against the naive form that it replaces and beside its goal. */
@NullMarked
package dev.gatun.bench.mechanism;

import org.jspecify.annotations.NullMarked;
