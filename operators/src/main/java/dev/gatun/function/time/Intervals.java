package dev.gatun.function.time;

public final class Intervals { private Intervals() {} }
