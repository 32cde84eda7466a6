/** The streaming operators, and the source of literal rows. */
@NullMarked
package dev.gatun.operator;

import org.jspecify.annotations.NullMarked;
