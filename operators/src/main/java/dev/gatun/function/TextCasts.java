package dev.gatun.function;

import dev.gatun.expression.Expression;
import org.jspecify.annotations.Nullable;
import dev.gatun.function.time.Zone;

final class TextCasts { private TextCasts() {}
static @Nullable Expression fromText(Expression operand, CastChain chain, Zone zone) { return null; }
static @Nullable Expression toText(Expression operand, CastChain chain, Zone zone) { return null; } }
