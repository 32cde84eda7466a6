package dev.gatun.window;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One column that a window adds. Its expressions are over the columns of the window's input. */
public sealed interface WindowCall {
    Type type();

    WindowFrame frame();

    /** The same call with each of its expressions, those of its frame too, changed. */
    WindowCall map(UnaryOperator<Expression> change);

    default List<Expression> expressions() {
        List<Expression> found = new ArrayList<>();
        var _ = map(expression -> {
            found.add(expression);
            return expression;
        });
        return found;
    }

    /** A frame that the function does not read is dropped, so that equal calls compare equal. */
    record Builtin(WindowFunction function, List<Expression> arguments, boolean ignoreNulls, WindowFrame frame)
            implements WindowCall {
        public Builtin {
            frame = function.readsFrame() ? frame : WindowFrame.DEFAULT;
        }

        @Override
        public Type type() {
            return function.resultType(arguments);
        }

        @Override
        public WindowCall map(UnaryOperator<Expression> change) {
            return new Builtin(function, arguments.stream().map(change).toList(), ignoreNulls, frame.map(change));
        }
    }

    /** @param distinct if there are any, rows of a frame that agree in all these values count once */
    record Aggregate(AggregateCall call, List<Expression> distinct, WindowFrame frame) implements WindowCall {
        @Override
        public Type type() {
            return call.type();
        }

        @Override
        public WindowCall map(UnaryOperator<Expression> change) {
            return new Aggregate(call.map(change), distinct.stream().map(change).toList(), frame.map(change));
        }
    }
}
