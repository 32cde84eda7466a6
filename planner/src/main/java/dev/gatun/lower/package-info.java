/** From the optimized plan to pipelines, and to the text of EXPLAIN. */
@NullMarked
package dev.gatun.lower;

import org.jspecify.annotations.NullMarked;
