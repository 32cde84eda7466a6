/** Reads parts of JSON that is held as text. */
@NullMarked
package dev.gatun.function.json;

import org.jspecify.annotations.NullMarked;
