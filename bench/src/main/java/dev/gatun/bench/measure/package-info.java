/** What all suites share: their settings, the way that time is taken, and the report. */
@NullMarked
package dev.gatun.bench.measure;

import org.jspecify.annotations.NullMarked;
