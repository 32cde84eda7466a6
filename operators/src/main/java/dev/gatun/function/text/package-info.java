/**
 * Functions on one row's strings. A string is an address and a length in bytes, and a character is a code point.
 * Nothing here reads or writes out of bounds if the bytes are not UTF-8, or change as they are read.
 */
@NullMarked
package dev.gatun.function.text;

import org.jspecify.annotations.NullMarked;
