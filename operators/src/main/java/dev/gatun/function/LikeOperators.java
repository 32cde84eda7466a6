package dev.gatun.function;

final class LikeOperators { private LikeOperators() {} static void define(FunctionRegistry table) {} }
