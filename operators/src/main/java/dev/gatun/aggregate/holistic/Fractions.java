package dev.gatun.aggregate.holistic;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.ListColumn;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.ListType;
import dev.gatun.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The quantiles that a call asks for: one, or a list of any length. */
public record Fractions(List<Fraction> each, boolean asList) {
    public static final Fractions MEDIAN = new Fractions(List.of(Fraction.HALF), false);

    public Type resultType(Type value) {
        return asList ? new ListType(value) : value;
    }

    /** Room for the quantiles of {@code groups} groups, one group's after another's. */
    public FlatColumn allocate(Type value, int groups, Scratch scratch) {
        return FlatColumn.allocate(value, ListColumn.offset((long) groups * each.size()), scratch);
    }

    /** The results, from quantiles written to what {@link #allocate} gave. */
    public Column results(FlatColumn quantiles, int groups, @Nullable Buffer validity, Scratch scratch) {
        if (!asList) {
            return quantiles.withValidity(validity);
        }
        Buffer offsets = scratch.allocate(4L * groups + 4);
        for (int group = 0; group <= groups; group++) {
            Raw.putInt(offsets.address() + 4L * group, group * each.size());
        }
        return new ListColumn(new ListType(quantiles.type()), groups, offsets, validity, quantiles);
    }
}
