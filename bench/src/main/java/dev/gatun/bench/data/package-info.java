/** Seeded data generators. Arrow Java writes their files, so that Gatun reads what another tool made. */
@NullMarked
package dev.gatun.bench.data;

import org.jspecify.annotations.NullMarked;
