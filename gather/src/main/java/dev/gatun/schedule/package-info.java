/** The worker threads, and tasks that share them by never blocking one. */
@NullMarked
package dev.gatun.schedule;

import org.jspecify.annotations.NullMarked;
