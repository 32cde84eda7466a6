/** What the planner asks of the engine that it plans for. */
@NullMarked
package dev.gatun.catalog;

import org.jspecify.annotations.NullMarked;
