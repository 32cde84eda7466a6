package dev.gatun.function;

import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.error.GatunException;

public final class IntervalFunctions { private IntervalFunctions() {} static void define(FunctionRegistry table) {}
public static Expression ofUnit(Expression amount, String unit, Casts casts) { throw new GatunException(ErrorCode.UNSUPPORTED, "INTERVAL is not supported"); } }
