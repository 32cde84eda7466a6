package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlGrammar.BoundContext;
import dev.gatun.sql.grammar.SqlGrammar.FrameContext;
import dev.gatun.sql.grammar.SqlGrammar.NamedWindowContext;
import dev.gatun.sql.grammar.SqlGrammar.OverContext;
import dev.gatun.sql.grammar.SqlGrammar.WindowContext;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.WindowSpec;
import dev.gatun.window.WindowFrame;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;

/** Binds what follows OVER, and writes out the windows that a WINDOW clause names. */
final class WindowBinder {
    private final TermBinder terms;
    private Map<String, WindowSpec> named = Map.of();

    WindowBinder(TermBinder terms) {
        this.terms = terms;
    }

    /** Runs {@code work} with only these windows in reach. Each may build on those before it. */
    <T> T with(List<NamedWindowContext> definitions, Supplier<T> work) {
        Map<String, WindowSpec> outer = named;
        named = new HashMap<>();
        for (NamedWindowContext definition : definitions) {
            Token name = definition.name().getStart();
            if (named.put(Tokens.lowerCase(name), window(definition.window())) != null) {
                throw Errors.at(
                        Tokens.position(name),
                        ErrorCode.ALREADY_EXISTS,
                        "WINDOW defines \"" + Tokens.name(name) + "\" twice");
            }
        }
        T result = work.get();
        named = outer;
        return result;
    }

    WindowSpec bind(OverContext over) {
        return over.name() != null ? lookUp(over.name().getStart()) : window(over.window());
    }

    private WindowSpec lookUp(Token name) {
        WindowSpec found = named.get(Tokens.name(name).toLowerCase(Locale.ROOT));
        if (found == null) {
            throw Errors.at(
                    Tokens.position(name), ErrorCode.NOT_FOUND, "window \"" + Tokens.name(name) + "\" not found");
        }
        return found;
    }

    private WindowSpec window(WindowContext window) {
        WindowSpec base = window.base == null ? WindowSpec.ALL_ROWS : lookUp(window.base);
        boolean partitions = !window.expression().isEmpty();
        checkNotInBase(window, partitions && !base.partition().isEmpty(), "PARTITION BY");
        checkNotInBase(window, window.orderBy() != null && !base.order().isEmpty(), "ORDER BY");
        checkNotInBase(window, window.getChildCount() > 3 && base.frame() != null, "a frame");
        return new WindowSpec(
                partitions ? window.expression().stream().map(terms::bind).toList() : base.partition(),
                window.orderBy() != null ? terms.order(window.orderBy()) : base.order(),
                window.frame() != null ? frame(window.frame()) : base.frame());
    }

    private static void checkNotInBase(WindowContext window, boolean clashes, String clause) {
        if (clashes) {
            throw Errors.at(
                    Tokens.position(window.base),
                    ErrorCode.INVALID_ARGUMENT,
                    "window \"" + Tokens.name(window.base) + "\" already has " + clause);
        }
    }

    private WindowSpec.Frame frame(FrameContext frame) {
        WindowFrame.Exclusion exclusion = switch (frame.getStop().getType()) {
            case SqlGrammar.GROUP -> WindowFrame.Exclusion.GROUP;
            case SqlGrammar.TIES -> WindowFrame.Exclusion.TIES;
            default -> frame.CURRENT() != null ? WindowFrame.Exclusion.CURRENT_ROW : WindowFrame.Exclusion.NO_OTHERS;
        };
        return new WindowSpec.Frame(
                WindowFrame.Unit.valueOf(frame.getStart().getText().toUpperCase(Locale.ROOT)),
                bound(frame.bound(0)),
                frame.BETWEEN() == null ? WindowSpec.Bound.CURRENT_ROW : bound(frame.bound(1)),
                exclusion);
    }

    private WindowSpec.Bound bound(BoundContext bound) {
        if (bound.CURRENT() != null) {
            return WindowSpec.Bound.CURRENT_ROW;
        }
        return new WindowSpec.Bound(
                bound.PRECEDING() != null ? WindowSpec.Side.PRECEDING : WindowSpec.Side.FOLLOWING,
                bound.value() == null ? null : terms.bind(bound.value()));
    }
}
