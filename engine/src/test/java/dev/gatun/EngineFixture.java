package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** An engine and an allocator for each test, which must both end with no memory held. */
abstract class EngineFixture {
    static final String ENDLESS = "generate_series(1, 1000000000000000) AS t(n)";

    private final List<Gatun> engines = new ArrayList<>();
    final BufferAllocator allocator = new RootAllocator();
    final Gatun db = open(Gatun.builder().threads(3));

    final Gatun open(Gatun.Builder builder) {
        engines.add(builder.open());
        return engines.getLast();
    }

    @AfterEach
    final void nothingLeaks() {
        engines.forEach(Gatun::close);
        engines.forEach(
                engine -> assertThat(engine.memoryUsed()).as("engine memory").isZero());
        assertThat(allocator.getAllocatedMemory()).as("Arrow memory").isZero();
        allocator.close();
    }

    /** Each row as its values' text, joined by {@code |}. */
    static List<String> rows(DataFrame frame) {
        List<String> rows = new ArrayList<>();
        try (RowCursor row = frame.textCursor()) {
            while (row.next()) {
                rows.add(IntStream.range(0, row.schema().size())
                        .mapToObj(row::getString)
                        .collect(Collectors.joining("|")));
            }
        }
        return rows;
    }

    static void assertFails(ErrorCode code, String cause, ThrowingCallable call) {
        Throwable failure = catchThrowable(call);
        assertThat(failure).isInstanceOf(GatunException.class).hasMessageContaining(cause);
        assertThat(((GatunException) failure).code()).as(failure.getMessage()).isEqualTo(code);
    }

    /** For an engine without tables. */
    static void assertIdleAndUsable(Gatun engine) {
        assertThat(engine.memoryUsed()).isZero();
        assertThat(rows(engine.sql("SELECT 6 * 7"))).containsExactly("42");
    }

    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(1_000_000);
        }
    }
}
