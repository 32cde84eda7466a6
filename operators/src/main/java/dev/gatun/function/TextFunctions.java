package dev.gatun.function;

final class TextFunctions { private TextFunctions() {} static void define(FunctionRegistry table) {} }
