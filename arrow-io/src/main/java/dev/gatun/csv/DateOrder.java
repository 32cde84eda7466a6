package dev.gatun.csv;

/** How to read a date such as 01/02/2024. */
enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    UNKNOWN
}
