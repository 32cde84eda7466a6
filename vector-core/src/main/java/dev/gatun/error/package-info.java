/** The one exception that the engine throws, and its codes. Public API. */
@NullMarked
package dev.gatun.error;

import org.jspecify.annotations.NullMarked;
