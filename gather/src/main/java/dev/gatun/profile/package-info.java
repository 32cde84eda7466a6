/** Measuring the steps of a run, by wrapping them: a run that is not measured pays nothing. */
@NullMarked
package dev.gatun.profile;

import org.jspecify.annotations.NullMarked;
