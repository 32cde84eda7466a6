package dev.gatun.type;

import java.util.Arrays;
import java.util.List;

/** The columns of a table or result, in order. Names may repeat. */
public record Schema(List<Field> fields) {
    public Schema {
        fields = List.copyOf(fields);
    }

    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public List<Type> types() {
        return fields.stream().map(Field::type).toList();
    }

    /** The fields at {@code indexes}, in that order. */
    public Schema select(List<Integer> indexes) {
        Field[] chosen = new Field[indexes.size()];
        Arrays.setAll(chosen, index -> fields.get(indexes.get(index)));
        return new Schema(List.of(chosen));
    }
}
