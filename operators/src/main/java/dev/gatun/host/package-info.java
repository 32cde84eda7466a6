/** Calls the host program's own Java code on columns. That code sees Java values only, and never an address. */
@NullMarked
package dev.gatun.host;

import org.jspecify.annotations.NullMarked;
