package dev.gatun.pipeline;

import dev.gatun.memory.Retained;
import java.util.List;

/** Rows from a source, through operators, into a sink that turns them into items of type {@code T}. */
public record Pipeline<T extends Retained>(Source source, List<Operator> operators, Sink<T> sink, Delivery delivery) {
    /** How the consumer reads the tasks' rings. */
    public enum Delivery {
        UNORDERED,
        /** In the order of the source's chunks. */
        ORDERED
    }

    public Pipeline {
        operators = List.copyOf(operators);
    }
}
