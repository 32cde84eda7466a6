package dev.gatun.pipeline;

import dev.gatun.memory.Retained;
import java.util.ArrayList;
import java.util.List;

/** The rows of a source after some operators, as a source itself. */
public record Flow(Source source, List<Operator> operators) implements Source {
    public Flow {
        operators = List.copyOf(operators);
    }

    public static Flow of(Source source) {
        return new Flow(source, List.of());
    }

    public Flow then(Operator operator) {
        List<Operator> longer = new ArrayList<>(operators);
        longer.add(operator);
        return new Flow(source, longer);
    }

    public <T extends Retained> Pipeline<T> into(Sink<T> sink, Pipeline.Delivery delivery) {
        return new Pipeline<>(source, operators, sink, delivery);
    }

    @Override
    public List<Pipeline<?>> streamsFrom() {
        return source.streamsFrom();
    }

    @Override
    public List<Pipeline<?>> waitsFor() {
        List<Pipeline<?>> inputs = new ArrayList<>(source.waitsFor());
        operators.forEach(operator -> inputs.addAll(operator.waitsFor()));
        return inputs;
    }

    @Override
    public Scan begin(Run run) {
        if (operators.stream().anyMatch(operator -> operator.dropsEveryRow(run))) {
            return new SerialScan(_ -> _ -> Pull.Pause.FINISHED);
        }
        Scan scan = source.begin(run);
        return operators.isEmpty() ? scan : scan.wrapping(reader -> new OperatorChain(reader, operators, run));
    }
}
