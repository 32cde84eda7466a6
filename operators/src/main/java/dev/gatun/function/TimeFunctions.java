package dev.gatun.function;

final class TimeFunctions { private TimeFunctions() {} static void define(FunctionRegistry table) {} }
