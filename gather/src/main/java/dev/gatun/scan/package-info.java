/** Tables as pipelines see them, and the two ways to read one in parallel: by chunks, or from a one-shot stream. */
@NullMarked
package dev.gatun.scan;

import org.jspecify.annotations.NullMarked;
