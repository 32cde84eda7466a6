package dev.gatun;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Scratch;
import dev.gatun.table.Load;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Up to a batch of rows of Java values. A column keeps the values of each type apart, so that they are cast a batch
 * at a time: its value is the one of those parts that is not null.
 */
final class PendingRows {
    private static final int CAPACITY = 2048;
    private static final long MOST_TEXT_BYTES = 4 << 20;

    /** @param place among all columns' parts */
    private record Part(FlatColumn values, Output numbers, Buffer validity, int place) {}

    private final Schema schema;
    private final TypeRules rules;
    private final Scratch lasting;
    private final Scratch scratch;
    private final List<Part> parts = new ArrayList<>();
    private final List<List<Part>> partsByColumn;
    private @Nullable Evaluator casts;
    private @Nullable Heap text;
    private int rows;
    private int column;

    /** @param lasting must outlive this */
    PendingRows(Schema schema, ZoneId zone, Scratch lasting) {
        this.schema = schema;
        this.rules = new TypeRules(zone, Instant.EPOCH);
        this.lasting = lasting;
        this.scratch = lasting.child();
        this.partsByColumn =
                schema.fields().stream().<List<Part>>map(_ -> new ArrayList<>()).toList();
    }

    void add(long value) {
        next(PrimitiveType.BIGINT).numbers.integer(value);
    }

    void add(double value) {
        next(PrimitiveType.DOUBLE).numbers.floating(value);
    }

    void add(Value value) {
        if (value instanceof Value.Null) {
            column++;
        } else {
            Values.write(next(value.type()).values, rows, value, text());
        }
    }

    void endRow() {
        if (column != schema.size()) {
            throw wrongWidth(column);
        }
        column = 0;
        rows++;
    }

    boolean isEmpty() {
        return rows == 0 && column == 0;
    }

    boolean isFull() {
        return rows == CAPACITY || (text != null && text.bytes() > MOST_TEXT_BYTES);
    }

    void moveTo(Load load) {
        if (column > 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the last row has not been ended");
        }
        if (rows > 0) {
            List<FlatColumn> columns = parts.stream()
                    .map(part -> new FlatColumn(
                            part.values.type(), part.values.layout(), rows, part.values.data(), part.validity, text()))
                    .toList();
            Batch cast = casts().project(Batch.of(columns, Selection.all(rows, scratch), scratch), scratch);
            for (int index = 0; index < schema.size(); index++) {
                try {
                    FlatColumn _ = cast.flat(index);
                } catch (GatunException failure) {
                    throw naming(schema.field(index), failure);
                }
            }
            load.add(cast, scratch);
            clear();
        }
    }

    void clear() {
        if (!isEmpty()) {
            parts.forEach(part -> part.validity.fill(0));
        }
        scratch.reset();
        text = null;
        rows = 0;
        column = 0;
    }

    /** Where the next value goes, which is marked as there. */
    private Part next(Type type) {
        if (column >= schema.size()) {
            throw wrongWidth(column + 1);
        }
        Part part = partOf(type);
        Bits.set(part.validity.address(), rows, true);
        column++;
        part.numbers.moveTo(rows);
        return part;
    }

    private Part partOf(Type type) {
        for (Part part : partsByColumn.get(column)) {
            if (part.values.type().equals(type)) {
                return part;
            }
        }
        FlatColumn values = FlatColumn.allocate(type, CAPACITY, lasting);
        Part part = new Part(values, new Output(values, lasting), Bits.filled(CAPACITY, false, lasting), parts.size());
        // Fails now if there is no such cast.
        Expression _ = cast(part, schema.field(column));
        parts.add(part);
        partsByColumn.get(column).add(part);
        casts = null;
        return part;
    }

    private Evaluator casts() {
        if (casts == null) {
            casts = new Evaluator(
                    IntStream.range(0, schema.size()).mapToObj(this::valueOf).toList(), lasting);
        }
        return casts;
    }

    private Expression valueOf(int index) {
        Field field = schema.field(index);
        List<Expression> choices =
                partsByColumn.get(index).stream().map(part -> cast(part, field)).toList();
        return switch (choices.size()) {
            case 0 -> new Expression.Literal(new Value.Null(field.type()));
            case 1 -> choices.getFirst();
            default -> new Expression.Coalesce(choices);
        };
    }

    private Expression cast(Part part, Field field) {
        try {
            return rules.cast(new Expression.Input(part.place, part.values.type()), field.type());
        } catch (GatunException failure) {
            throw naming(field, failure);
        }
    }

    private static GatunException naming(Field field, GatunException failure) {
        return new GatunException(failure.code(), "column \"" + field.name() + "\": " + failure.getMessage(), failure);
    }

    private Heap text() {
        if (text == null) {
            text = scratch.hold(new Heap(scratch.pool()));
        }
        return text;
    }

    private GatunException wrongWidth(int values) {
        return new GatunException(
                ErrorCode.INVALID_ARGUMENT,
                "a row needs a value for each of " + schema.names() + ", and was given " + values);
    }
}
