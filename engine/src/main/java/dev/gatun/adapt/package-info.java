/** Turns what a program gives through {@code dev.gatun.extend}, and its arrays and records, into the engine's parts. */
@NullMarked
package dev.gatun.adapt;

import org.jspecify.annotations.NullMarked;
