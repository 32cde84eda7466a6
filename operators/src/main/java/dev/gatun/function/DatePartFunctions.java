package dev.gatun.function;

final class DatePartFunctions { private DatePartFunctions() {} static void define(FunctionRegistry table) {} }
