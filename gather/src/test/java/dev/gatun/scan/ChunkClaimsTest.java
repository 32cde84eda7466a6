package dev.gatun.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkClaimsTest {
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 63, 1000, 123_457, 5_000_000})
    void chunksCoverEveryUnitOnceAndShrinkToOne(long units) {
        List<Long> sizes = sizes(units, 32 << 10);
        assertThat(sizes.stream().mapToLong(Long::longValue).sum()).isEqualTo(units);
        assertThat(sizes).isSortedAccordingTo(Comparator.reverseOrder()).allMatch(size -> Long.bitCount(size) == 1);
        assertThat(sizes.subList(Math.max(0, sizes.size() - 16), sizes.size())).allMatch(size -> size == 1);
    }

    @Test
    void sizeFollowsTheInputUpToACap() {
        assertThat(sizes(1 << 20, 32 << 10).getFirst()).isEqualTo((1 << 20) / 2048);
        assertThat(sizes(1 << 24, 32 << 10).getFirst() * (32 << 10)).isEqualTo(32 << 20);
    }

    private static List<Long> sizes(long units, long bytesPerUnit) {
        ChunkClaims claims = new ChunkClaims(units, bytesPerUnit);
        List<Long> sizes = new ArrayList<>();
        long expected = 0;
        for (ChunkClaims.Chunk chunk = claims.claim(); chunk != null; chunk = claims.claim()) {
            assertThat(chunk.start()).isEqualTo(expected);
            sizes.add(chunk.end() - chunk.start());
            expected = chunk.end();
        }
        return sizes;
    }
}
