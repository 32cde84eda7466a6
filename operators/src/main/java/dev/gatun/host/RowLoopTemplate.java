package dev.gatun.host;

import dev.gatun.column.Selection;
import dev.gatun.error.GatunException;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Never loaded as itself: {@link RowLoop#around} defines copies, in each of which the step is a constant. */
final class RowLoopTemplate implements RowLoop {
    private static final MethodHandle STEP = step();

    @Override
    public void run(RowCode.Frame frame, long rows, int count) throws Throwable {
        if (rows == 0) {
            dense(frame, count);
        } else {
            selected(frame, rows, count);
        }
    }

    private static void dense(RowCode.Frame frame, int count) throws Throwable {
        for (int row = 0; row < count; row++) {
            STEP.invokeExact(frame, row);
        }
    }

    private static void selected(RowCode.Frame frame, long rows, int count) throws Throwable {
        for (int i = 0; i < count; i++) {
            STEP.invokeExact(frame, Selection.row(rows, i));
        }
    }

    private static MethodHandle step() {
        try {
            return MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, MethodHandle.class);
        } catch (IllegalAccessException failure) {
            throw GatunException.from(failure);
        }
    }
}
