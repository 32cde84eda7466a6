package dev.gatun.function;

import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;

/** A bound call as its method sees it: what to say when it fails. Operands are given as their lanes hold them. */
public record Operation(String name, List<Type> operands, Type result) {
    public GatunException overflow(long... words) {
        return overflow(values(words));
    }

    public GatunException overflow(List<Value> values) {
        return new GatunException(ErrorCode.OVERFLOW, "overflow: " + written(values) + " does not fit " + result);
    }

    public GatunException divisionByZero(long... words) {
        return divisionByZero(values(words));
    }

    public GatunException divisionByZero(List<Value> values) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, "division by zero: " + written(values));
    }

    /** The operands from their words: two for a 128-bit value, the high one first, and raw bits for a double. */
    private List<Value> values(long[] words) {
        List<Value> values = new ArrayList<>();
        int at = 0;
        for (Type type : operands) {
            long word = words[at++];
            values.add(
                    switch (type.lane()) {
                        case INT128 -> new Value.Integral(type, Values.toBigInteger(word, words[at++]));
                        case FLOAT, DOUBLE -> new Value.Floating(type, Double.longBitsToDouble(word));
                        default -> Value.of(type, word);
                    });
        }
        return values;
    }

    private String written(List<Value> values) {
        List<String> texts = values.stream().map(Casts::text).toList();
        return texts.size() == 2 && !Character.isLetter(name.charAt(0))
                ? texts.get(0) + " " + name + " " + texts.get(1)
                : name + "(" + String.join(", ", texts) + ")";
    }
}
