package dev.gatun.type;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.List;

/** Keeps types small enough that whatever walks one by recursion ends soon, and within any thread's stack. */
final class Nesting {
    private int seen;

    private Nesting() {}

    /** Refuses a type with these parts if it is past {@link NestedType}'s limits. */
    static void check(List<Type> parts) {
        new Nesting().visit(parts, 1);
    }

    private void visit(List<Type> parts, int depth) {
        if (depth > NestedType.MAX_DEPTH) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a type is nested more than " + NestedType.MAX_DEPTH + " levels deep");
        }
        seen += parts.size();
        if (seen > NestedType.MAX_PARTS) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a type has more than " + NestedType.MAX_PARTS + " fields and elements");
        }
        for (Type part : parts) {
            if (part instanceof NestedType nested) {
                visit(nested.parts(), depth + 1);
            }
        }
    }
}
