package dev.gatun.arrow.ipc;

/** How the buffers of an IPC record batch are compressed. */
public enum Compression {
    NONE,
    /** The LZ4 frame format. */
    LZ4,
    ZSTD
}
