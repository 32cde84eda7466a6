package dev.gatun.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.error.GatunException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** The C library's allocator. Unlike an arena's, its {@code free} stops no other thread and nothing is zeroed. */
final class NativeHeap {
    private static final long HUGE_PAGE = 2L << 20;
    private static final long CACHE_LINE = 64;
    private static final long MADV_HUGEPAGE = 14;
    private static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

    // Linking costs milliseconds for each signature, so all three calls share one. On 64-bit ABIs the arguments
    // travel in registers, where a function ignores those that it does not take.
    @SuppressWarnings("restricted")
    private static final MethodHandle CALL =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private static final MemorySegment MALLOC = find("malloc");
    private static final MemorySegment FREE = find("free");
    private static final MemorySegment MADVISE = LINUX ? find("madvise") : MemorySegment.NULL;

    /** An aligned range at {@code address}, inside what malloc returned at {@code base}. */
    record Block(long base, long address, long capacity) {}

    private NativeHeap() {}

    /** Returns null when the system has no more memory. */
    static @Nullable Block allocate(long bytes) {
        boolean huge = LINUX && bytes >= HUGE_PAGE;
        long alignment = huge ? HUGE_PAGE : CACHE_LINE;
        long base = call(MALLOC, bytes + alignment, 0, 0);
        if (base == 0) {
            return null;
        }
        long address = (base + alignment - 1) & -alignment;
        if (huge) {
            // Only advice: where it is refused, ordinary pages serve.
            call(MADVISE, address, bytes, MADV_HUGEPAGE);
        }
        return new Block(base, address, bytes);
    }

    static void free(Block block) {
        call(FREE, block.base(), 0, 0);
    }

    private static MemorySegment find(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name);
    }

    private static long call(MemorySegment function, long first, long second, long third) {
        try {
            return (long) CALL.invokeExact(function, first, second, third);
        } catch (Throwable failure) {
            throw GatunException.from(failure);
        }
    }
}
