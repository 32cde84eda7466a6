/** Native memory: the counted pool, reference-counted buffers, and the one class that reads and writes unchecked. */
@NullMarked
package dev.gatun.memory;

import org.jspecify.annotations.NullMarked;
