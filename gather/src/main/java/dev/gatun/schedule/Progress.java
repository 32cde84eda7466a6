package dev.gatun.schedule;

/** What a step of work says of the next one. */
public enum Progress {
    /** It can go on, with new input. */
    NEEDS_INPUT,
    /** It can go on, and has more to give before it takes new input. */
    HAS_MORE_OUTPUT,
    /** It cannot go on until it is woken, and has arranged to be. */
    BLOCKED,
    /** It will neither take nor give any more. */
    FINISHED
}
