package dev.gatun.function.regex;

import dev.gatun.function.text.Utf8;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The automata of the patterns that one worker has lately met. */
final class Patterns {
    private static final int MOST_INTS = 1 << 21;

    private final RegexOptions options;
    private final Map<ByteBuffer, Automaton> known = new HashMap<>();
    private ByteBuffer probe = ByteBuffer.allocate(64);
    private @Nullable Automaton last;
    private int lastSize;
    private long ints;

    Patterns(RegexOptions options) {
        this.options = options;
    }

    Automaton get(long pattern, int length) {
        Program.checkLength(length);
        ints += last == null ? 0 : last.size() - lastSize;
        if (ints > MOST_INTS) {
            known.clear();
            ints = 0;
        }
        if (length > probe.capacity()) {
            probe = ByteBuffer.allocate(2 * length);
        }
        Utf8.copy(pattern, probe.array(), length);
        Automaton found = known.get(probe.limit(length));
        if (found == null) {
            byte[] bytes = Arrays.copyOf(probe.array(), length);
            Program program = new Program(new String(bytes, StandardCharsets.UTF_8), options);
            found = new Automaton(program, options.goal() == RegexOptions.Goal.POSITIONS);
            known.put(ByteBuffer.wrap(bytes), found);
            ints += found.size() + length;
        }
        last = found;
        lastSize = found.size();
        return found;
    }
}
