/**
 * Tight loops over native memory, each as a scalar twin and, where C2 will not vectorize it, a Vector API form.
 * The variants by width are generated from {@code src/main/templates}. Addresses are unchecked.
 */
@NullMarked
package dev.gatun.kernel;

import org.jspecify.annotations.NullMarked;
