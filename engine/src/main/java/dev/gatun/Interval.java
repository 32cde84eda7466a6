package dev.gatun;

/** A SQL INTERVAL. Its parts stay apart, since months differ in days, and days in hours where clocks change. */
public record Interval(int months, int days, long nanos) {}
