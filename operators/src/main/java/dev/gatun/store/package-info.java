/** The chunks of in-memory tables: how rows are encoded into them, and read back without a copy. */
@NullMarked
package dev.gatun.store;

import org.jspecify.annotations.NullMarked;
