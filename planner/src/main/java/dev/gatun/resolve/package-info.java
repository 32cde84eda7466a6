/** Name resolution: turns the unresolved plan into a typed logical plan, or says where it is wrong. */
@NullMarked
package dev.gatun.resolve;

import org.jspecify.annotations.NullMarked;
