package dev.gatun.syntax;

/** Those without ALL give each different row once. All take nulls as equal. */
public enum SetOperator {
    UNION_ALL,
    UNION,
    INTERSECT_ALL,
    INTERSECT,
    EXCEPT_ALL,
    EXCEPT;

    public boolean isUnion() {
        return this == UNION_ALL || this == UNION;
    }

    @Override
    public String toString() {
        return name().replace('_', ' ');
    }
}
