package dev.gatun.aggregate;

import dev.gatun.column.Views;
import dev.gatun.memory.Raw;

/**
 * Room for the bytes of a string that is replaced again and again, so that memory does not grow with the number of
 * rows. State: the address of its size, which the bytes follow.
 */
public final class StringRoom {
    public static final int BYTES = 8;

    private StringRoom() {}

    /** Moves the bytes of a view that is not inline into the room. */
    public static void own(long view, long state, StateMemory memory) {
        int length = Views.length(view);
        if (length <= Views.MAX_INLINE) {
            return;
        }
        long room = Raw.getLong(state);
        int size = room == 0 ? 0 : Raw.getInt(room);
        if (size < length) {
            size = Math.clamp(Math.max(2L * size, length + length / 4L), length, Integer.MAX_VALUE);
            room = memory.strings().allocate(4L + size);
            Raw.putInt(room, size);
            Raw.putLong(state, room);
        }
        Raw.copy(Views.bytes(view), room + 4, length);
        Views.write(view, room + 4, length);
    }

    /** Loads the start of the room, if there is one, and gives a value that the caller must keep. */
    public static int prefetch(long state) {
        long room = Raw.getLong(state);
        return Raw.getInt(room | (state & ((room - 1) >> 63)));
    }
}
