package dev.gatun.type;

/** A named column. Any column may hold nulls. */
public record Field(String name, Type type) {
    @Override
    public String toString() {
        return name + " " + type;
    }
}
