/** What a program implements to give an engine functions, aggregates and tables of its own. Public. */
@NullMarked
package dev.gatun.extend;

import org.jspecify.annotations.NullMarked;
