package dev.gatun.export;

import dev.gatun.memory.Retained;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Sink;
import java.util.function.Consumer;

/** A planned query whose rows are to be written. */
public interface Rows {
    Resources resources();

    /** The pipeline that sends the rows to {@code sink}. */
    <T extends Retained> Pipeline<T> into(Sink<T> sink);

    /** Runs a pipeline to its end, and lends each item to {@code reader}. All the runs share one time limit. */
    <T extends Retained> void drain(Pipeline<T> pipeline, Consumer<T> reader);
}
