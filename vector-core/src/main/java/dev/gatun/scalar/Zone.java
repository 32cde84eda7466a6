package dev.gatun.scalar;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A time zone's offsets as plain arrays, so that a look-up allocates nothing. All times here are in seconds. */
public final class Zone {
    /** The calendar, weekdays included, repeats every 400 years, and so do a zone's last rules. */
    private static final long CYCLE = 146_097L * 86_400;

    /** 2100-01-01, which is past every zone's irregular changes. */
    private static final long CYCLE_START = 4_102_444_800L;

    private static final Map<ZoneId, Zone> ZONES = new ConcurrentHashMap<>();

    /** A slot of {@link #firstChanges} is 24 days, which seldom hold more than one change. */
    private static final int SLOT_BITS = 21;

    private final ZoneId id;
    /** The instant of each change, and then the greatest long. */
    private final long[] changes;

    /** The wall-clock reading just after each change. */
    private final long[] localChanges;

    /** The offset before each change, and after the last. */
    private final int[] offsets;

    /** When the first slot starts. */
    private final long origin;

    /** For each slot of time, how many changes are surely past when it starts, in UTC and on the wall clock. */
    private final char[] firstChanges;

    private Zone(ZoneId id) {
        this.id = id;
        ZoneRules rules = id.getRules();
        Instant dawn = Instant.ofEpochSecond(-CYCLE);
        List<ZoneOffsetTransition> all = Stream.iterate(
                        rules.nextTransition(dawn),
                        next -> next != null && next.toEpochSecond() < CYCLE_START + CYCLE,
                        previous -> rules.nextTransition(previous.getInstant()))
                .toList();
        int count = all.size();
        changes = new long[count + 1];
        localChanges = new long[count + 1];
        offsets = new int[count + 1];
        offsets[0] = rules.getOffset(dawn).getTotalSeconds();
        for (int index = 0; index < count; index++) {
            changes[index] = all.get(index).toEpochSecond();
            offsets[index + 1] = all.get(index).getOffsetAfter().getTotalSeconds();
            localChanges[index] = changes[index] + offsets[index + 1];
        }
        changes[count] = Long.MAX_VALUE;
        localChanges[count] = Long.MAX_VALUE;
        origin = count == 0 ? 0 : changes[0] - Ticks.SECONDS_PER_DAY;
        firstChanges = new char[count == 0 ? 0 : (int) ((changes[count - 1] - origin) >> SLOT_BITS) + 1];
        char past = 0;
        for (int slot = 0; slot < firstChanges.length; slot++) {
            while (Math.max(changes[past], localChanges[past]) <= origin + ((long) slot << SLOT_BITS)) {
                past++;
            }
            firstChanges[slot] = past;
        }
    }

    /** There is one instance for each id. */
    public static Zone of(ZoneId id) {
        return ZONES.computeIfAbsent(id, Zone::new);
    }

    /** The zone with an IANA name or one such as {@code UTC+2}, in any case; null if there is none. */
    public static @Nullable Zone named(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        String id = Names.IDS.get(upper);
        if (id != null) {
            return of(ZoneId.of(id));
        }
        return upper.matches("(UTC|GMT)[+-]((0?\\d|1[0-7])|(0\\d|1[0-7]):?[0-5]\\d)")
                ? of(ZoneOffset.of(upper.substring(3)))
                : null;
    }

    public static GatunException unknown(String name) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, "unknown time zone \"" + name + "\"");
    }

    public boolean isUtc() {
        return firstChanges.length == 0 && offsets[0] == 0;
    }

    public int offsetAt(long instant) {
        return lookUp(changes, instant);
    }

    /** A reading that clocks skip is taken before the change, and one that they repeat is taken after it. */
    public int offsetOfLocal(long local) {
        return lookUp(localChanges, local);
    }

    /** As {@link #offsetOfLocal(long)}, but {@code preferred} if the clock does show that reading with it. */
    public int offsetOfLocal(long local, int preferred) {
        return offsetAt(local - preferred) == preferred ? preferred : offsetOfLocal(local);
    }

    private int lookUp(long[] starts, long seconds) {
        if (firstChanges.length == 0 || seconds < origin) {
            return offsets[0];
        }
        long folded = seconds < CYCLE_START + CYCLE ? seconds : CYCLE_START + (seconds - CYCLE_START) % CYCLE;
        int past = firstChanges[Math.min((int) ((folded - origin) >> SLOT_BITS), firstChanges.length - 1)];
        // The first step takes no branch, because only a second one is rare.
        past += starts[past] <= folded ? 1 : 0;
        while (starts[past] <= folded) {
            past++;
        }
        return offsets[past];
    }

    @Override
    public String toString() {
        return id.getId();
    }

    /** Loaded only when a zone is named. */
    private static final class Names {
        static final Map<String, String> IDS = new HashMap<>();

        static {
            for (String abbreviation : List.of("EST", "MST", "HST", "PST", "JST")) {
                IDS.put(abbreviation, ZoneId.of(abbreviation, ZoneId.SHORT_IDS).getId());
            }
            for (String id : ZoneId.getAvailableZoneIds()) {
                IDS.put(id.toUpperCase(Locale.ROOT), id);
            }
        }

        private Names() {}
    }
}
