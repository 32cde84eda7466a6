/** SQL types, schemas and single values. Public API. */
@NullMarked
package dev.gatun.type;

import org.jspecify.annotations.NullMarked;
