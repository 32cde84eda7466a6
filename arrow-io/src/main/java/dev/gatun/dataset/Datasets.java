package dev.gatun.dataset;

import dev.gatun.arrow.IpcFiles;
import dev.gatun.arrow.ipc.PipeTable;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Closing;
import dev.gatun.file.Deadline;
import dev.gatun.file.Formats;
import dev.gatun.file.InputFile;
import dev.gatun.file.Options;
import dev.gatun.file.ReadFormat;
import dev.gatun.pipeline.Resources;
import dev.gatun.scan.TableSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens files, folders and patterns as tables, and remembers what it has learnt of them. Thread-safe. */
public final class Datasets implements AutoCloseable {
    private static final int CACHED_DATASETS = 64;

    /** @param format absent to go by the files' names or contents */
    public record Request(List<Path> locations, @Nullable String format, Map<String, Object> options, ZoneId zone) {}

    private record Listed(List<DataFile> files, Dataset dataset) {}

    private final Resources resources;
    private final Path tempDirectory;
    private final Casts casts;
    private final Consumer<String> notices;
    private final @Nullable Duration timeout;
    private final IpcFiles mapped;
    private final Footers footers = new Footers();
    private final LinkedHashMap<Request, Listed> recent = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Path, SpooledPipe> pipes = new ConcurrentHashMap<>();

    public Datasets(
            Resources resources,
            Path tempDirectory,
            Casts casts,
            Consumer<String> notices,
            @Nullable Duration timeout) {
        this.resources = resources;
        this.tempDirectory = tempDirectory;
        this.casts = casts;
        this.notices = notices;
        this.timeout = timeout;
        this.mapped = new IpcFiles(resources.memory());
    }

    /** The files as they now are. */
    public TableSource open(Request request) {
        return Deadline.currentOr(timeout).cover(() -> find(request));
    }

    private TableSource find(Request request) {
        Path first = request.locations().getFirst();
        if (isLoneArrowFile(request)) {
            return openArrow(first, request);
        }
        List<DataFile> files = new ArrayList<>();
        request.locations().forEach(location -> files.addAll(list(location, request.format())));
        synchronized (recent) {
            Listed known = recent.get(request);
            if (known != null && known.files().equals(files)) {
                return known.dataset();
            }
        }
        String format = request.format() != null ? request.format() : FormatChoice.of(files);
        Options options = new Options(request.options(), casts::type, request.zone());
        ReadFormat reader = Formats.reader(format, options);
        ReadOptions common = ReadOptions.of(options);
        options.checkAllKnown(format);
        Object settings = List.of(format, request.options().toString(), request.zone());
        String name = InputFile.name(first) + (request.locations().size() > 1 ? ", ..." : "");
        Dataset dataset = Dataset.open(
                name, new Reading(reader, common, settings, footers, resources, casts, notices, timeout), files);
        synchronized (recent) {
            if (dataset.isSettled()) {
                recent.put(request, new Listed(files, dataset));
            }
            if (recent.size() > CACHED_DATASETS) {
                recent.pollFirstEntry();
            }
        }
        return dataset;
    }

    /** Whether a plan over what {@link #open} gave may be kept at all. */
    public static boolean isRepeatable(TableSource table) {
        return table instanceof Dataset dataset ? dataset.isSettled() : !(table instanceof PipeTable);
    }

    /** Whether a plan over what {@link #open} once gave still holds. A lone Arrow file is bound as it is scanned. */
    public static boolean standsFor(TableSource then, TableSource now) {
        return (then instanceof Dataset || now instanceof Dataset)
                ? then.equals(now)
                : isRepeatable(now) && then.schema().equals(now.schema());
    }

    /** The name of the format that {@link #open} would read. */
    public String formatOf(Request request) {
        Path first = request.locations().getFirst();
        if (request.format() != null || isLoneArrowFile(request)) {
            return Formats.canonical(Objects.requireNonNullElse(request.format(), "arrow"));
        }
        return Deadline.currentOr(timeout).cover(() -> FormatChoice.of(list(first, null)));
    }

    @Override
    public void close() {
        mapped.close();
        Closing.all(List.copyOf(pipes.values()));
    }

    private TableSource openArrow(Path path, Request request) {
        try {
            return mapped.open(path);
        } catch (GatunException failure) {
            if (failure.code() != ErrorCode.INVALID_DATA
                    || request.format() != null
                    || FormatChoice.byName(path).isPresent()) {
                throw failure;
            }
            throw new GatunException(
                    failure.code(), failure.getMessage() + ". Name a pipe's format, as with read_csv", failure);
        }
    }

    /** Such a file stays mapped between queries, and such a pipe is read as it comes. */
    private static boolean isLoneArrowFile(Request request) {
        Path path = request.locations().getFirst();
        if (request.locations().size() > 1 || !request.options().isEmpty() || !InputFile.isLocal(path)) {
            return false;
        }
        String format = request.format() != null
                ? request.format()
                : FormatChoice.byName(path).orElse(isPipe(path) ? "arrow" : "");
        boolean partitioned = String.valueOf(path.getParent()).contains("=");
        return format.equals("arrow") && (isPipe(path) || (Files.isRegularFile(path) && !partitioned));
    }

    /** What a pipe gave serves one run, as the pipe itself would. Closing the result removes it. */
    public AutoCloseable consume(TableSource table) {
        List<SpooledPipe> taken = new ArrayList<>();
        if (table instanceof Dataset dataset && !pipes.isEmpty()) {
            pipes.forEach((path, pipe) -> {
                if (dataset.files().stream().anyMatch(file -> file.file().equals(pipe.copy()))
                        && pipes.remove(path, pipe)) {
                    taken.add(pipe);
                }
            });
        }
        return () -> Closing.all(taken);
    }

    private static boolean isPipe(Path path) {
        return InputFile.isLocal(path) && Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    private List<DataFile> list(Path location, @Nullable String format) {
        if (isPipe(location)) {
            SpooledPipe pipe = pipes.computeIfAbsent(location, _ -> SpooledPipe.drain(location, tempDirectory));
            return List.of(new DataFile(pipe.copy(), location.toString(), List.of()));
        }
        List<InputFile> files = Listing.of(location);
        boolean chosenByName =
                !Locations.fileName(location).matches("\\*+") && Glob.hasWildcard(Locations.fileName(location));
        return (chosenByName ? files : FormatChoice.data(files, format))
                .stream()
                        .map(file -> new DataFile(file, file.toString(), List.of()))
                        .toList();
    }
}
