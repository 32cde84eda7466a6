package dev.gatun.syntax;

/** All but {@link #UNION_ALL} give each different row once, and take nulls as equal. */
public enum SetOperator {
    UNION_ALL,
    UNION,
    INTERSECT,
    EXCEPT;

    @Override
    public String toString() {
        return name().replace('_', ' ');
    }
}
