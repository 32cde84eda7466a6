/** The public API. Start at {@link dev.gatun.Gatun}. */
@NullMarked
package dev.gatun;

import org.jspecify.annotations.NullMarked;
