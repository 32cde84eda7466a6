package dev.gatun.differential;

/** Where a query may hold expressions that can fail, and so what it means if just one engine does. */
enum Risk {
    /** Nowhere, except behind guards. Gatun must answer. */
    NONE,
    /** Only where every engine must compute them. Both answer or both fail. */
    UNAVOIDABLE,
    /** Anywhere, so that the order of evaluation decides whether an engine fails. */
    ANYWHERE;

    /** The risk allowed in a place that an engine may skip for some rows. */
    Risk whereSkippable() {
        return this == ANYWHERE ? ANYWHERE : NONE;
    }
}
