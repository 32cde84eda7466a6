package dev.gatun.error;

/** Why a call failed, for programs that react to the kind of failure. */
public enum ErrorCode {
    /** The SQL text does not parse. */
    SYNTAX,
    /** A table, column, function or file does not exist, or its name is ambiguous. */
    NOT_FOUND,
    /** The name is taken. */
    ALREADY_EXISTS,
    /** No operator, function or cast takes these types. */
    TYPE_MISMATCH,
    /** The query or an argument breaks a rule other than those of names and types. */
    INVALID_ARGUMENT,
    /** A value cannot be read as the type it is cast to. */
    CONVERSION,
    /** A result does not fit its type. */
    OVERFLOW,
    /** A file or batch is corrupt, truncated or not what it claims to be. */
    INVALID_DATA,
    /** Reading or writing failed. */
    IO,
    /** The memory limit, or the system's memory, is used up. */
    OUT_OF_MEMORY,
    /** The input is past a documented limit of size or nesting. */
    LIMIT_EXCEEDED,
    /** The engine does not have this feature. */
    UNSUPPORTED,
    /** The query was cancelled or its thread was interrupted. */
    CANCELLED,
    /** The query ran past its time limit. */
    TIMEOUT,
    /** An engine, result or stream was used after it was closed or consumed. */
    CLOSED,
    /** A Java function, aggregate or table of the caller's threw. The cause is what it threw. */
    USER_CODE,
    /** A fault in the engine. */
    INTERNAL
}
