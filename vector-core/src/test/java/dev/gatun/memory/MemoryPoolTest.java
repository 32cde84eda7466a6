package dev.gatun.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.GatunException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryPoolTest {
    private final MemoryPool pool = new MemoryPool(1 << 20);

    @AfterEach
    void nothingLeaks() {
        assertThat(pool.usedBytes()).isZero();
        pool.close();
    }

    @Test
    void reusesAReleasedBlock() {
        Buffer first = pool.allocate(10_000);
        assertThat(pool.usedBytes()).isBetween(10_000L, 13_000L);
        first.release();
        Buffer second = pool.allocate(10_001);
        assertThat(second.address()).isEqualTo(first.address());
        second.release();
    }

    @ParameterizedTest
    @ValueSource(longs = {1 << 20, Long.MAX_VALUE, -1})
    void refusesWhatIsPastTheLimit(long bytes) {
        assertThatThrownBy(() -> pool.allocate(bytes))
                .isInstanceOf(GatunException.class)
                .hasMessageContaining("memory limit");
    }

    @Test
    void aBufferOutlivesThePool() {
        Buffer buffer = pool.allocate(8);
        Raw.putLong(buffer.address(), 42);
        pool.close();
        assertThat(Raw.getLong(buffer.address())).isEqualTo(42);
        buffer.release();
    }

    @Test
    void theAccessCheckCatchesOverrunsAndUseAfterRelease() {
        Buffer buffer = pool.allocate(100);
        assertThatThrownBy(() -> Raw.getLong(buffer.address() + 100 + Buffer.PADDING - 7))
                .isInstanceOf(AssertionError.class);
        buffer.release();
        assertThatThrownBy(() -> Raw.getByte(buffer.address())).isInstanceOf(AssertionError.class);
        assertThatThrownBy(buffer::retain).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void scratchReusesOnlyWhatNobodyRetained() {
        try (Scratch scratch = new Scratch(pool)) {
            Buffer kept = scratch.allocate(500);
            Buffer dropped = scratch.allocate(500);
            kept.retain();
            scratch.reset();
            assertThatThrownBy(() -> Raw.getByte(dropped.address())).isInstanceOf(AssertionError.class);
            assertThat(scratch.allocate(500).address()).isNotEqualTo(kept.address());
            assertThat(scratch.allocate(500).address()).isEqualTo(dropped.address());
            kept.release();
        }
    }
}
