/** The {@code bin/bench} command, and the list of its suites. */
@NullMarked
package dev.gatun.bench;

import org.jspecify.annotations.NullMarked;
