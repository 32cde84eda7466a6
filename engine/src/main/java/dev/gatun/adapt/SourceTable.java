package dev.gatun.adapt;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.extend.JavaTable;
import dev.gatun.host.Codec;
import dev.gatun.host.HostTable;
import dev.gatun.host.RowBatcher;
import dev.gatun.host.UserCode;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scan.BlockStream;
import dev.gatun.scan.ScanFilter;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.StreamScan;
import dev.gatun.scan.ValueRange;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link JavaTable} as the engine scans it. */
public final class SourceTable implements HostTable {
    /** A slow source's rows are passed on once their batch is this old. */
    private static final long BATCH_NANOS = 10_000_000;

    private final JavaTable table;
    private final String name;
    private final Schema schema;
    private final List<Codec> codecs;
    private final Optional<Statistics> statistics;

    public SourceTable(JavaTable table) {
        this.table = table;
        this.name = table.toString();
        this.schema = requireNonNull(table.schema(), "schema");
        if (schema.size() == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "a table needs at least one column");
        }
        this.codecs = schema.types().stream().map(JavaTypes::codec).toList();
        this.statistics = table.estimatedRows().stream()
                .<Statistics>mapToObj(rows -> new HostTable.Size(Math.max(0, rows)))
                .findAny();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Source scan(List<Integer> columns) {
        return scan(columns, List.of());
    }

    @Override
    public Source scan(List<Integer> columns, List<ScanFilter> filters) {
        return run -> StreamScan.start(run, new Blocks(run, List.copyOf(columns), filters));
    }

    @Override
    public Optional<Statistics> statistics() {
        return statistics;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Null if the range rules nothing out that can be told in the column's class. */
    private JavaTable.@Nullable Filter filter(int column, ValueRange range, Scratch scratch) {
        Codec codec = codecs.get(column);
        Object low = toJava(range.low(), codec, scratch);
        Object high = toJava(range.high(), codec, scratch);
        List<Object> values = new ArrayList<>();
        List<Value> only = range.only();
        if (only != null) {
            only.forEach(
                    value -> Optional.ofNullable(toJava(value, codec, scratch)).ifPresent(values::add));
        }
        boolean listed = only != null && values.size() == only.size();
        return low == null && high == null && !listed && range.nulls()
                ? null
                : new JavaTable.Filter(column, low, high, listed ? List.copyOf(values) : null, range.nulls());
    }

    /** Null also for a bound that stands for no end, or lies outside the column's type. */
    private static @Nullable Object toJava(@Nullable Value bound, Codec codec, Scratch scratch) {
        Type type = codec.type();
        if (bound == null || type == PrimitiveType.INTERVAL) {
            return null;
        }
        if (bound instanceof Value.Integral(Type _, BigInteger bits)) {
            long most = type.lane() == Lane.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
            boolean inside = (type.lane() == Lane.INT128 || bits.abs().compareTo(BigInteger.valueOf(most)) < 0)
                    && (type == PrimitiveType.BOOLEAN
                            ? bits.signum() >= 0 && bits.bitLength() <= 1
                            : !ExactTypes.isExact(type) || ExactTypes.holds(type, bits));
            if (!inside) {
                return null;
            }
        }
        try {
            Object value = codec.read(Values.toColumn(type, List.of(bound), scratch), 0);
            // A bound that is cut off within a character has no string.
            return value instanceof String text && !Value.of(text).equals(bound) ? null : value;
        } catch (GatunException failure) {
            if (failure.code() == ErrorCode.CONVERSION) {
                return null;
            }
            throw failure;
        }
    }

    private final class Blocks implements BlockStream {
        private final Run run;
        private final List<Integer> columns;
        private final List<ScanFilter> filters;
        private final RowSetter row;
        private JavaTable.@Nullable Rows rows;
        private boolean ended;

        Blocks(Run run, List<Integer> columns, List<ScanFilter> filters) {
            this.run = run;
            this.columns = columns;
            this.filters = filters;
            this.row = new RowSetter(schema, codecs, columns);
        }

        @Override
        public @Nullable Arrival next() {
            if (ended) {
                return null;
            }
            try (Scratch scratch = new Scratch(run.memory())) {
                RowBatcher batch = new RowBatcher(schema.select(columns).types(), run.batchRows(), scratch);
                UserCode.run("table " + name, run.memory(), () -> {
                    if (rows == null) {
                        rows = requireNonNull(table.scan(columns, pushed(scratch)), "rows");
                    }
                    fill(rows, batch);
                });
                return batch.finish();
            }
        }

        @Override
        public void close() {
            if (rows != null) {
                UserCode.run("table " + name, run.memory(), rows::close);
            }
        }

        private void fill(JavaTable.Rows source, RowBatcher batch) throws Exception {
            long start = System.nanoTime();
            row.open(batch);
            try {
                do {
                    ended = !source.next(row);
                } while (!ended && batch.endRow() && !row.isFlushed() && System.nanoTime() - start < BATCH_NANOS);
            } finally {
                row.shut();
            }
        }

        private List<JavaTable.Filter> pushed(Scratch scratch) {
            return filters.stream()
                    .flatMap(each -> Stream.ofNullable(
                            filter(columns.get(each.column()), each.range().apply(run), scratch)))
                    .toList();
        }
    }
}
