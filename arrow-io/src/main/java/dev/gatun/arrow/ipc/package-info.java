/** The Arrow IPC formats, read on flatbuffers alone: messages, schemas, compressed bodies, mapped files and pipes. */
@NullMarked
package dev.gatun.arrow.ipc;

import org.jspecify.annotations.NullMarked;
