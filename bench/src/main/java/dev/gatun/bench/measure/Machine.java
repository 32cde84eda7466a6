package dev.gatun.bench.measure;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import jdk.incubator.vector.VectorShape;

/** Says what the figures were measured on. */
public final class Machine {
    private Machine() {}

    public static String describe() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "%s, %d cores, %d-bit vectors, %d GiB, %s; JDK %s; Gatun %s"
                .formatted(
                        processor(),
                        system.getAvailableProcessors(),
                        VectorShape.preferredShape().vectorBitSize(),
                        system.getTotalMemorySize() >> 30,
                        system.getName(),
                        Runtime.version(),
                        Objects.toString(Machine.class.getPackage().getImplementationVersion(), "from classes"));
    }

    private static String processor() throws IOException {
        Path details = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(details) ? Files.readAllLines(details) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }
}
