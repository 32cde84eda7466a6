package dev.gatun.scope;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.type.Value;
import java.util.List;

/** The values of one query's parameters, and how many of them it asked for. */
public final class Parameters {
    private final List<Value> values;
    private int highestUsed;

    public Parameters(List<Value> values) {
        this.values = values;
    }

    public Value get(Term.Parameter parameter) {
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

    public void checkNoneLeft() {
        if (highestUsed < values.size()) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the query has " + Names.count(highestUsed, "parameter") + " but was given "
                            + Names.count(values.size(), "value"));
        }
    }
}
