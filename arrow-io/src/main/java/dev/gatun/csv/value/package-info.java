/** Reads single numbers, dates and times, in their usual forms and as people spell them. */
@NullMarked
package dev.gatun.csv.value;

import org.jspecify.annotations.NullMarked;
