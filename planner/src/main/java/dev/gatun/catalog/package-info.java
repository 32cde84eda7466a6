/** The tables that a query can name: those that the planner asks of its engine, and the series that it makes itself. */
@NullMarked
package dev.gatun.catalog;

import org.jspecify.annotations.NullMarked;
