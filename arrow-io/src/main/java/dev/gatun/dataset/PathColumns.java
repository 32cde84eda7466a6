package dev.gatun.dataset;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.FileErrors;
import dev.gatun.file.InputFile;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The columns that come from the files' paths: the partitions, and then perhaps the file's name. */
record PathColumns(List<Field> fields, List<DataFile> files) {
    /** A partition folder. */
    private record Segment(String column, Optional<String> value, Path parent) {}

    static PathColumns of(List<DataFile> files, ReadOptions options, Casts casts) {
        Map<Path, Map<String, Segment>> byFolder = new HashMap<>();
        List<Map<String, Segment>> paths = files.stream()
                .map(file -> Locations.parent(file.file().path()))
                .map(folder -> folder == null || Objects.equals(options.hive(), false)
                        ? Map.<String, Segment>of()
                        : byFolder.computeIfAbsent(folder, PathColumns::segments))
                .toList();
        List<String> keys = commonKeys(files, paths, options);
        Map<String, Type> declared = new HashMap<>();
        if (!keys.isEmpty() && options.inferHiveTypes()) {
            declared.putAll(declaredTypes(paths.getFirst().values(), casts));
        }
        declared.putAll(options.hiveTypes());
        List<Field> fields = new ArrayList<>();
        for (String key : keys) {
            Type type = declared.containsKey(key) ? declared.get(key) : infer(key, paths, options);
            fields.add(new Field(requireNonNull(paths.getFirst().get(key)).column(), type));
        }
        Map<List<Object>, Value> parsed = new HashMap<>();
        List<DataFile> described = new ArrayList<>();
        for (DataFile file : files) {
            List<Value> values = new ArrayList<>();
            for (String key : keys) {
                Field field = fields.get(values.size());
                Optional<String> text =
                        requireNonNull(paths.get(described.size()).get(key)).value();
                values.add(parsed.computeIfAbsent(List.of(key, text), _ -> parse(text, field, file, casts)));
            }
            if (options.filename() != null) {
                values.add(Value.of(file.name()));
            }
            described.add(new DataFile(file.file(), file.name(), values));
        }
        if (options.filename() != null) {
            fields.add(new Field(options.filename(), PrimitiveType.VARCHAR));
        }
        return new PathColumns(fields, described);
    }

    /** By lower-case column, outermost first. */
    private static Map<String, Segment> segments(Path folder) {
        Path above = Locations.parent(folder);
        Map<String, Segment> segments = above == null ? new LinkedHashMap<>() : segments(above);
        String name = Locations.fileName(folder);
        int equals = name.indexOf('=');
        if (equals > 0) {
            String column = Hive.unescape(name.substring(0, equals));
            Path parent = requireNonNull(Locations.parent(folder.toAbsolutePath()));
            segments.put(
                    column.toLowerCase(Locale.ROOT),
                    new Segment(column, Hive.value(name.substring(equals + 1)), parent));
        }
        return segments;
    }

    private static List<String> commonKeys(
            List<DataFile> files, List<Map<String, Segment>> paths, ReadOptions options) {
        List<String> keys = new ArrayList<>(paths.getFirst().keySet());
        for (int index = 0; index < paths.size(); index++) {
            Set<String> own = paths.get(index).keySet();
            if (Objects.equals(options.hive(), true)
                    && !own.equals(paths.getFirst().keySet())) {
                throw new GatunException(
                        ErrorCode.INVALID_DATA,
                        "%s has the partitions %s, but %s has %s"
                                .formatted(
                                        files.getFirst().name(),
                                        keys,
                                        files.get(index).name(),
                                        own));
            }
            keys.retainAll(own);
        }
        for (String typed : options.hiveTypes().keySet()) {
            if (!keys.contains(typed)) {
                throw new GatunException(
                        ErrorCode.NOT_FOUND, "hive_types names \"" + typed + "\", which is not a partition");
            }
        }
        return keys;
    }

    private static Map<String, Type> declaredTypes(Collection<Segment> segments, Casts casts) {
        Map<String, Type> types = new HashMap<>();
        for (Segment segment : segments) {
            Path file = segment.parent().resolve(Hive.TYPES);
            try {
                for (String line : Files.isRegularFile(file) ? Files.readAllLines(file) : List.<String>of()) {
                    int equals = line.indexOf('=');
                    if (equals < 0) {
                        throw new GatunException(ErrorCode.INVALID_DATA, "a line is not of the form column=TYPE");
                    }
                    types.put(
                            Hive.unescape(line.substring(0, equals)).toLowerCase(Locale.ROOT),
                            casts.type(Hive.unescape(line.substring(equals + 1))));
                }
            } catch (IOException | GatunException failure) {
                throw FileErrors.reading(InputFile.name(file), failure);
            }
        }
        return types;
    }

    private static Type infer(String key, List<Map<String, Segment>> paths, ReadOptions options) {
        List<Type> types = paths.stream()
                .flatMap(path -> requireNonNull(path.get(key)).value().stream())
                .distinct()
                .map(Hive::typeOf)
                .distinct()
                .toList();
        return options.inferHiveTypes() && types.size() == 1 ? types.getFirst() : PrimitiveType.VARCHAR;
    }

    private static Value parse(Optional<String> text, Field field, DataFile file, Casts casts) {
        try {
            return text.map(value ->
                            field.type() == PrimitiveType.VARCHAR ? Value.of(value) : casts.parse(value, field.type()))
                    .orElse(new Value.Null(field.type()));
        } catch (GatunException failure) {
            throw FileErrors.reading(file.name() + ", partition \"" + field.name() + "\"", failure);
        }
    }
}
