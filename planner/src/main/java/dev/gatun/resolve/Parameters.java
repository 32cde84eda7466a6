package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.type.Value;
import java.util.List;

/** The values of one query's parameters, and how many of them it asked for. */
final class Parameters {
    private final List<Value> values;
    private int highestUsed;

    Parameters(List<Value> values) {
        this.values = values;
    }

    Value get(Term.Parameter parameter) {
        if (parameter.number() > values.size()) {
            throw Errors.at(
                    parameter.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "parameter " + parameter.number() + " has no value",
                    "The query was given " + Names.count(values.size(), "value") + ".");
        }
        highestUsed = Math.max(highestUsed, parameter.number());
        return values.get(parameter.number() - 1);
    }

    void checkNoneLeft() {
        if (highestUsed < values.size()) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the query has " + Names.count(highestUsed, "parameter") + " but was given "
                            + Names.count(values.size(), "value"));
        }
    }
}
