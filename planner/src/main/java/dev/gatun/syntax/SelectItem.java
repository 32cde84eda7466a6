package dev.gatun.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result column, or several if the term is a star. Without an alias it is named after its term. */
public record SelectItem(Term term, @Nullable String alias) {
    /** {@code SELECT *} */
    public static List<SelectItem> everything(@Nullable Position position) {
        return List.of(new SelectItem(new Term.Star(null, position), null));
    }
}
