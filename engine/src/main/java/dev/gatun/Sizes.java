package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory. */
final class Sizes {
    private static final long SMALLEST_DEFAULT = 64L << 20;
    private static final long LEAST_HEADROOM = 128L << 20;

    private Sizes() {}

    /** Reads a size such as {@code 512MB}, in powers of 1000, or {@code 1.5GiB}, in powers of 1024. */
    static long parse(String text) {
        Matcher parts = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:([KMGT])(I?))?B")
                .matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the memory limit must be a size such as 512MB, 4GB or 1.5GiB, not \"" + text + "\"");
        }
        int power = parts.group(2) == null ? 0 : "KMGT".indexOf(parts.group(2)) + 1;
        return Math.round(
                Double.parseDouble(parts.group(1)) * Math.pow("I".equals(parts.group(3)) ? 1024 : 1000, power));
    }

    static long defaultLimit() {
        long total = ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getTotalMemorySize();
        return defaultLimit(total, Runtime.getRuntime().maxMemory());
    }

    /** What the machine or container has left once the heap is full, less room for the rest of the JVM. */
    static long defaultLimit(long total, long maxHeap) {
        return Math.max(total - Math.min(maxHeap, total) - Math.max(total / 10, LEAST_HEADROOM), SMALLEST_DEFAULT);
    }
}
