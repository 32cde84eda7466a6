/** Keys as operators want them: hashed, or normalised so that their bytes order as their values do. */
@NullMarked
package dev.gatun.key;

import org.jspecify.annotations.NullMarked;
