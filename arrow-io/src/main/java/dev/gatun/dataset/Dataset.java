package dev.gatun.dataset;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Deadline;
import dev.gatun.file.FileErrors;
import dev.gatun.file.FileTable;
import dev.gatun.file.InputFile;
import dev.gatun.file.ScanRequest;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.ScanFilter;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some files, as they were listed, as one table. Its columns are the files' own, then those from their paths, and last
 * perhaps the row number. Immutable.
 *
 * <p>So that partitions which a query leaves out need not be opened, a dataset may at first know the columns of one
 * file alone. It is then not {@linkplain #isDescribed described}, and is scanned only after {@link #describing} has
 * looked at the files that {@link #only} keeps.
 */
public final class Dataset implements TableSource {
    private final String name;
    private final Reading reading;
    private final List<Field> pathFields;
    private final List<DataFile> files;
    private final Map<Path, Description> described;
    private final Schema schema;
    private final int ownColumns;
    private final boolean settled;
    private final DatasetStatistics statistics;

    private record Description(String file, Schema schema, long rows) {}

    private Dataset(Dataset like, List<DataFile> files, Map<Path, Description> described) {
        this(like.name, like.reading, like.pathFields, files, described, like.settled);
    }

    private Dataset(
            String name,
            Reading reading,
            List<Field> pathFields,
            List<DataFile> files,
            Map<Path, Description> described,
            boolean settled) {
        this.name = name;
        this.reading = reading;
        this.pathFields = pathFields;
        this.files = files;
        this.described = described;
        this.settled = settled;
        List<Field> fields = ownFields();
        this.ownColumns = fields.size();
        fields.addAll(pathFields);
        if (reading.options().rowNumbers()) {
            fields.add(new Field(ReadOptions.ROW_NUMBER, PrimitiveType.BIGINT));
        }
        this.schema = new Schema(fields);
        long rows = files.stream()
                .map(file -> described.get(file.file().path()))
                .mapToLong(description -> description == null ? 0 : description.rows())
                .sum();
        this.statistics = new DatasetStatistics(this, rows);
    }

    static Dataset open(String name, Reading reading, List<DataFile> listed) {
        boolean settled =
                listed.stream().allMatch(file -> file.file().identity().isSettled());
        PathColumns paths = PathColumns.of(listed, reading.options(), reading.casts());
        Dataset bare = new Dataset(name, reading, paths.fields(), paths.files(), Map.of(), settled);
        if (!bare.canBePruned() || reading.options().everyFile()) {
            return bare.describing(IntStream.range(0, listed.size()), true);
        }
        for (int index = 0; index < listed.size(); index++) {
            Dataset one = bare.describing(IntStream.of(index), false);
            if (!one.described.isEmpty()) {
                return one;
            }
        }
        // None can be read, and the first says why.
        return bare.describing(IntStream.of(0), true);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    public Stream<InputFile> inputFiles() {
        return files.stream().map(DataFile::file);
    }

    public int fileCount() {
        return files.size();
    }

    /** Whether any later change to one of the files will show in its identity. */
    public boolean isSettled() {
        return settled;
    }

    public boolean isDescribed() {
        return files.stream().allMatch(file -> described.containsKey(file.file().path()));
    }

    boolean isFromPath(int column) {
        return column >= ownColumns && column < ownColumns + pathFields.size();
    }

    /** Whether a condition on the columns that come from paths could rule some files out. */
    public boolean canBePruned() {
        return !pathFields.isEmpty() && files.size() > 1;
    }

    public int firstPathColumn() {
        return ownColumns;
    }

    public int endOfPathColumns() {
        return ownColumns + pathFields.size();
    }

    public Value pathValue(int file, int column) {
        return constant(files.get(file), column);
    }

    /** The same files, with the columns of the {@code chosen} ones too. */
    public Dataset describing(BitSet chosen) {
        return describing(chosen.stream(), true);
    }

    /** The same files, with the columns of up to {@code most} more, from the first to the last, that can be read. */
    public Dataset describingReadable(int most) {
        return describing(DatasetStatistics.spread(files.size(), most).stream().mapToInt(index -> index), false);
    }

    private Dataset describing(IntStream chosen, boolean mustBeReadable) {
        List<DataFile> unknown = chosen.mapToObj(files::get)
                .filter(file -> !described.containsKey(file.file().path()))
                .toList();
        int width = isLocal() ? reading.resources().workers().threads() : Concurrently.REMOTE;
        List<Optional<Description>> found = Deadline.currentOr(reading.timeout())
                .cover(() -> Concurrently.map(unknown, width, file -> describe(file, mustBeReadable)));
        Map<Path, Description> more = new LinkedHashMap<>();
        for (int index = 0; index < unknown.size(); index++) {
            Path path = unknown.get(index).file().path();
            found.get(index).ifPresent(description -> more.put(path, description));
        }
        if (more.isEmpty()) {
            return this;
        }
        Map<Path, Description> all = new LinkedHashMap<>(described);
        all.putAll(more);
        return new Dataset(this, files, all);
    }

    private Optional<Description> describe(DataFile file, boolean mustBeReadable) {
        try {
            FileTable table = reading.table(file);
            return Optional.of(new Description(file.name(), table.schema(), table.rows()));
        } catch (GatunException failure) {
            if (mustBeReadable || FileErrors.isStop(failure)) {
                throw failure;
            }
            // It is reported if a query comes to read that file.
            return Optional.empty();
        }
    }

    /** The same columns, with the rows of the {@code chosen} files alone. */
    public Dataset only(BitSet chosen) {
        return chosen.cardinality() == files.size()
                ? this
                : new Dataset(this, chosen.stream().mapToObj(files::get).toList(), described);
    }

    @Override
    public Source scan(List<Integer> columns) {
        return scan(columns, List.of());
    }

    @Override
    public Source scan(List<Integer> columns, List<ScanFilter> filters) {
        return run -> {
            List<ScanRequest.Filter> ranges = filters.stream()
                    .map(filter -> new ScanRequest.Filter(
                            filter.column(), () -> filter.range().apply(run)))
                    .toList();
            Pass pass = new Pass(this, columns, ranges, run);
            return isLocal() ? new LocalScan(pass, statistics.rows()) : new RemoteScan(pass, run);
        };
    }

    @Override
    public Optional<Statistics> statistics() {
        return Optional.of(statistics);
    }

    @Override
    public String toString() {
        return files.size() == 1 && files.getFirst().name().equals(name)
                ? name
                : name + " (" + files.size() + (files.size() == 1 ? " file)" : " files)");
    }

    Reading reading() {
        return reading;
    }

    List<DataFile> files() {
        return files;
    }

    public List<Field> fileFields() {
        return schema.fields().subList(0, ownColumns);
    }

    Value constant(DataFile file, int column) {
        return file.constants().get(column - ownColumns);
    }

    boolean isLocal() {
        return files.stream().allMatch(file -> file.file().isLocal());
    }

    private List<Field> ownFields() {
        ReadOptions options = reading.options();
        int partitions = pathFields.size() - (options.filename() == null ? 0 : 1);
        // A file may also store a partition's column, and then has the same values as its folder.
        List<String> overridden = Columns.keys(pathFields.subList(0, partitions));
        Columns columns = new Columns(reading.format());
        Schema previous = null;
        for (Description description : described.values()) {
            if (!description.schema().equals(previous)) {
                columns.add(description.schema(), description.file(), overridden);
                previous = description.schema();
            }
        }
        List<Field> fields = new ArrayList<>(columns.fields());
        for (Field field : fields) {
            if (field.name().equalsIgnoreCase(options.filename())
                    || (options.rowNumbers() && field.name().equalsIgnoreCase(ReadOptions.ROW_NUMBER))) {
                throw new GatunException(
                        ErrorCode.ALREADY_EXISTS, name + " already has a column \"" + field.name() + "\"");
            }
        }
        if (fields.isEmpty() && pathFields.isEmpty()) {
            // An empty text file is a table without rows, and a table needs a column.
            fields.add(new Field("column0", PrimitiveType.VARCHAR));
        }
        return fields;
    }
}
