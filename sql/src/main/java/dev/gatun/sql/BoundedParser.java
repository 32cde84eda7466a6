package dev.gatun.sql;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Limits;
import dev.gatun.type.NestedType;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The generated parser, made to stop at the first error and to refuse nesting before the stack runs out. */
final class BoundedParser extends SqlGrammar {
    /** Each level of an expression opens at most one predicate and one value. */
    private static final int MAX_OPEN_OPERATORS = 2 * Limits.EXPRESSION_DEPTH;

    private int openOperators;
    private int openQueries;
    private int openJoins;
    private int openTypes;

    private BoundedParser(CommonTokenStream tokens, PredictionMode mode) {
        super(tokens);
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        getInterpreter().setPredictionMode(mode);
    }

    /** SLL prediction is much quicker, and when it succeeds its tree is right. Only LL's failures are certain. */
    static <T> T parse(CommonTokenStream tokens, Function<SqlGrammar, T> rule) {
        try {
            return rule.apply(new BoundedParser(tokens, PredictionMode.SLL));
        } catch (ParseCancellationException _) {
            tokens.seek(0);
        }
        try {
            return rule.apply(new BoundedParser(tokens, PredictionMode.LL));
        } catch (ParseCancellationException failure) {
            RecognitionException cause = (RecognitionException) requireNonNull(failure.getCause());
            throw SyntaxErrors.at(tokens.getTokens(), cause.getOffendingToken().getTokenIndex());
        }
    }

    @Override
    public void enterRule(ParserRuleContext node, int state, int rule) {
        if (isQueryLevel(node) && ++openQueries > Limits.QUERY_DEPTH) {
            throw Limits.queryTooDeep(Tokens.position(getCurrentToken()));
        }
        // A level of queries opens one for its FROM, and one more on the right of a JOIN.
        if (node instanceof JoinedContext && ++openJoins > 2 * Limits.QUERY_DEPTH) {
            throw Limits.queryTooDeep(Tokens.position(getCurrentToken()));
        }
        if (node instanceof TypePartContext && ++openTypes > NestedType.MAX_DEPTH) {
            throw Errors.at(
                    Tokens.position(getCurrentToken()),
                    ErrorCode.LIMIT_EXCEEDED,
                    "a type is nested more than " + NestedType.MAX_DEPTH + " levels deep");
        }
        super.enterRule(node, state, rule);
    }

    @Override
    public void exitRule() {
        if (isQueryLevel(getContext())) {
            openQueries--;
        } else if (getContext() instanceof JoinedContext) {
            openJoins--;
        } else if (getContext() instanceof TypePartContext) {
            openTypes--;
        }
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext node, int state, int rule, int precedence) {
        if (++openOperators > MAX_OPEN_OPERATORS) {
            throw Limits.expressionTooDeep(Tokens.position(getCurrentToken()));
        }
        super.enterRecursionRule(node, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        openOperators--;
        super.unrollRecursionContexts(parent);
    }

    private static boolean isQueryLevel(ParserRuleContext node) {
        return node instanceof QueryContext
                || (node instanceof GroupItemContext && node.getParent() instanceof GroupItemContext);
    }
}
