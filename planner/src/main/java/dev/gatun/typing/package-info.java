/** The type rules: which casts are implicit, which overload a call means, and what type a literal has. */
@NullMarked
package dev.gatun.typing;

import org.jspecify.annotations.NullMarked;
