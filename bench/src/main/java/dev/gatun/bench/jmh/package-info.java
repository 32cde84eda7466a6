/** JMH benchmarks of the kernels and mechanisms, each beside the form that it replaces. */
@NullMarked
package dev.gatun.bench.jmh;

import org.jspecify.annotations.NullMarked;
