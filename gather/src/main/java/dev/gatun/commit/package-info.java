/** Publishing changes to shared state: many at a time, and to readers that never wait. */
@NullMarked
package dev.gatun.commit;

import org.jspecify.annotations.NullMarked;
