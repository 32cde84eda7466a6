/** Values to and from text, for casts and file formats alike. */
@NullMarked
package dev.gatun.text;

import org.jspecify.annotations.NullMarked;
