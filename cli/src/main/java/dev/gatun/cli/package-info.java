/** The {@code gatun} command: its options and output formats, over the public API alone. */
@NullMarked
package dev.gatun.cli;

import org.jspecify.annotations.NullMarked;
