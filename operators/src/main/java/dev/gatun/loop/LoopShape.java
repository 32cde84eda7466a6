package dev.gatun.loop;

import dev.gatun.type.Lane;
import java.lang.reflect.Method;
import java.util.List;

/** All that a generated loop depends on. Literals are not part of it, so queries share loops and find them warm. */
record LoopShape(Method method, int constants, List<Operand> operands, Lane result, boolean dense) {
    record Operand(Lane lane, boolean constant) {}
}
