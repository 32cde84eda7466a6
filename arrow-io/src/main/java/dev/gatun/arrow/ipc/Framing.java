package dev.gatun.arrow.ipc;

/** The fixed bytes of the IPC formats. */
public final class Framing {
    /** What a file in the file format starts and ends with. */
    public static final String MAGIC = "ARROW1";

    /** What precedes the length of a message's metadata. */
    public static final int CONTINUATION = -1;

    /** The size given for a buffer that is stored as it is in a compressed body. */
    public static final long NOT_COMPRESSED = -1;

    private Framing() {}
}
