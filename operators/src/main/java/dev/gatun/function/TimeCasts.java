package dev.gatun.function;

import dev.gatun.expression.Expression;
import org.jspecify.annotations.Nullable;
import dev.gatun.function.time.Zone;

final class TimeCasts { private TimeCasts() {}
static @Nullable Expression convert(Expression operand, CastChain chain, Zone zone) { return null; } }
