/** The ways in and out for Arrow data: tables over vectors, readers and IPC files, and results in Arrow's layout. */
@NullMarked
package dev.gatun.arrow;

import org.jspecify.annotations.NullMarked;
