package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeedTest extends EngineFixture {
    @Test
    void aSeedDecidesTheDrawsOfItsEngineAlone() {
        Gatun other = open(Gatun.builder());
        seed(db, 0.5);
        List<Double> first = draws(db);
        assertThat(first).doesNotHaveDuplicates().allMatch(draw -> draw >= 0 && draw < 1);
        assertThat(draws(db)).isNotEqualTo(first);

        seed(db, 0.5);
        assertThat(draws(other)).isNotEqualTo(first);
        seed(other, 0.25);
        assertThat(draws(db)).isEqualTo(first);
        assertThat(draws(other)).isNotEqualTo(first);
        assertFails(ErrorCode.INVALID_ARGUMENT, "from -1 to 1", () -> seed(db, 2));
    }

    private static void seed(Gatun engine, double seed) {
        assertThat(rows(engine.sql("SELECT setseed(?)", seed))).containsExactly("null");
    }

    private static List<Double> draws(Gatun engine) {
        return engine.sql("SELECT random() FROM range(5)").toList(Double.class);
    }
}
