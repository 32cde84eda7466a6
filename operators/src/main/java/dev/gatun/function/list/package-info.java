/** Functions that compute on the elements of all of a batch's lists at once. */
@NullMarked
package dev.gatun.function.list;

import org.jspecify.annotations.NullMarked;
