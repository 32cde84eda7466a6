/** What the names at one place of a query stand for: columns, aliases, stars and parameters. */
@NullMarked
package dev.gatun.scope;

import org.jspecify.annotations.NullMarked;
