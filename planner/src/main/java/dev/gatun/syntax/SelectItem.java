package dev.gatun.syntax;

import org.jspecify.annotations.Nullable;

/** A result column, or several if the term is a star. Without an alias it is named after its term. */
public record SelectItem(Term term, @Nullable String alias) {}
