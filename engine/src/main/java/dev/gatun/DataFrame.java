package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.dataset.Locations;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Formats;
import dev.gatun.join.JoinKind;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.SetOperator;
import dev.gatun.syntax.Term;
import dev.gatun.type.Schema;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * A query that has not run yet. It is immutable, safe to share between threads, and holds no memory unless cached. Each
 * call that gives rows runs it again, against the tables and files as they then are; so do names and types get checked.
 */
public final class DataFrame {
    private final Engine engine;
    private final Relation relation;

    DataFrame(Engine engine, Relation relation) {
        this.engine = engine;
        this.relation = relation;
    }

    /** Keeps the rows for which {@code condition} is true, in their order. */
    public DataFrame filter(Expr condition) {
        return then(new Relation.Filter(relation, Expr.termOf(requireNonNull(condition, "condition"))));
    }

    /** Takes the condition in SQL, such as {@code "fare > 10"}. Never build the text from untrusted input. */
    public DataFrame filter(String condition) {
        return filter(Expressions.expr(condition));
    }

    public DataFrame select(Expr... columns) {
        if (columns.length == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "select needs at least one column");
        }
        return then(new Relation.Select(relation, Expr.items(columns)));
    }

    public DataFrame select(String... names) {
        return select(columns(names));
    }

    /** Replaces the column called {@code name} in its place, or adds it at the end. */
    public DataFrame withColumn(String name, Expr value) {
        return then(new Relation.WithColumn(relation, requireNonNull(name, "name"), Expr.termOf(value)));
    }

    /**
     * Names the rows, so that {@code col(name, column)} reaches their columns in a join or from a subquery. Any
     * {@code columns} rename the first ones.
     */
    public DataFrame as(String name, String... columns) {
        return then(new Relation.Alias(relation, requireNonNull(name, "name"), List.of(columns), null));
    }

    /** An inner join. */
    public DataFrame join(DataFrame right, Expr condition) {
        return join(right, JoinType.INNER, condition);
    }

    /** An inner join on columns that both sides have. */
    public DataFrame join(DataFrame right, String... columns) {
        return join(right, JoinType.INNER, columns);
    }

    /** These columns and then those of {@code right}, in no set order of rows. */
    public DataFrame join(DataFrame right, JoinType type, Expr condition) {
        return join(right, type, new Relation.Join.On(Expr.termOf(requireNonNull(condition, "condition"))));
    }

    /** Matches rows that are equal in {@code columns}, each of which the result has once, as with SQL's USING. */
    public DataFrame join(DataFrame right, JoinType type, String... columns) {
        if (columns.length == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "join needs a column; for all pairs use crossJoin");
        }
        List<Term.Name> names = Arrays.stream(columns)
                .map(name -> new Term.Name(null, requireNonNull(name, "column"), null))
                .toList();
        return join(right, type, new Relation.Join.Using(names));
    }

    /** Every pair of rows. */
    public DataFrame crossJoin(DataFrame right) {
        return join(right, JoinType.INNER, Relation.Join.Using.ALL_PAIRS);
    }

    /** The rows of both. Here and in the other set operations, columns match by position and keep this one's names. */
    public DataFrame unionAll(DataFrame other) {
        return combine(SetOperator.UNION_ALL, other);
    }

    /** Each different row that both have. */
    public DataFrame intersect(DataFrame other) {
        return combine(SetOperator.INTERSECT, other);
    }

    /** Each different row that {@code other} does not have. */
    public DataFrame except(DataFrame other) {
        return combine(SetOperator.EXCEPT, other);
    }

    public Groups groupBy(Expr... keys) {
        return new Groups(Expr.items(keys));
    }

    public Groups groupBy(String... names) {
        return groupBy(columns(names));
    }

    /** One row, that aggregates all rows. */
    public DataFrame aggregate(Expr... aggregates) {
        return new Groups(List.of()).aggregate(aggregates);
    }

    /** Each different row once, in no set order. */
    public DataFrame distinct() {
        List<SelectItem> all = List.of(new SelectItem(new Term.Star(null, null), null));
        return then(new Relation.Select(relation, true, List.of(), all, null, null, null, null, List.of()));
    }

    public DataFrame orderBy(SortOrder... orders) {
        return then(new Relation.Sort(relation, SortOrder.items(orders)));
    }

    /** Sorts by these columns, ascending. */
    public DataFrame orderBy(String... names) {
        return orderBy(Arrays.stream(names).map(Expressions::asc).toArray(SortOrder[]::new));
    }

    /** The first {@code rows} rows. The scan stops once it has them. */
    public DataFrame limit(long rows) {
        return then(new Relation.Limit(relation, Expr.termOf(rows), null));
    }

    /** All but the first {@code rows} rows. */
    public DataFrame offset(long rows) {
        return then(new Relation.Limit(relation, null, Expr.termOf(rows)));
    }

    /** Runs the query now, and gives its rows as a table in memory. They stay until {@link #uncache} or the engine's end. */
    public DataFrame cache() {
        return then(engine.cache(relation));
    }

    /**
     * Frees the rows of a DataFrame that {@link #cache} gave, once the queries that read them have ended. Later use of
     * it, or of one built on it, is an error. Does nothing to any other DataFrame.
     */
    public void uncache() {
        engine.uncache(relation);
    }

    /** The result's columns. A statement without a result, such as CREATE VIEW, has none. */
    public Schema schema() {
        return engine.schema(relation);
    }

    /** The plan that would run, a step to a line. */
    public String explain() {
        return String.join("\n", engine.explain(relation));
    }

    /** The number of rows. Computes only the columns that decide it. */
    public long count() {
        return aggregate(Expressions.count()).toList(Long.class).getFirst();
    }

    /** Computes every column of every row, drops them, and returns the number of rows. */
    public long execute() {
        try (Query query = engine.start(relation)) {
            return query.forEach(_ -> {});
        }
    }

    /**
     * Reads all rows onto the heap. {@code type} is a record, whose components take the columns of the same names,
     * ignoring case and underscores; or, for a result of one column, the class of its values, where NULL is null.
     * A value that would change on the way is an error, as is NULL for a primitive.
     */
    public <T> List<T> toList(Class<T> type) {
        List<T> rows = new ArrayList<>();
        try (RowCursor row = new RowCursor(engine.start(relation))) {
            RowMapper<T> mapper = new RowMapper<>(type, row.schema(), row.zone());
            while (row.next()) {
                rows.add(mapper.map(row::getObject));
            }
        }
        return rows;
    }

    /** Starts the query and streams its rows. The caller must close the cursor, which cancels what is left. */
    public RowCursor cursor() {
        return new RowCursor(engine.start(relation));
    }

    /** As {@link #cursor}, with every column cast to VARCHAR by the workers. */
    public RowCursor textCursor() {
        return new RowCursor(engine.startAsText(relation));
    }

    /**
     * Starts the query and streams its batches. The caller must close the reader, which cancels what is left, before
     * closing {@code allocator}. The reader owns its root, and refills it at each load. A batch that is loaded, or
     * transferred out of the root, stays valid after the engine is closed.
     */
    public ArrowReader toArrow(BufferAllocator allocator) {
        return ArrowBridge.toReader(engine, relation, allocator);
    }

    /**
     * Starts the query and exports its batches through the C stream interface. The caller keeps owning the struct
     * {@code stream}. Whoever consumes it must release it, which cancels what is left, and must release it and its
     * arrays before {@code allocator} is closed.
     */
    public void toArrowStream(BufferAllocator allocator, ArrowArrayStream stream) {
        ArrowBridge.export(engine, relation, allocator, stream);
    }

    /**
     * Writes a file in the format that its name shows, as COPY does, and returns the number of rows. It is replaced in
     * one step when all is written, so a failure leaves the old one whole.
     */
    public long write(Path target) {
        return write(target, Map.of());
    }

    /**
     * As {@link #write(Path)}. The target is a folder if it already is one, or with {@code partition_by}.
     *
     * @param options those of COPY, such as {@code Map.of("partition_by", List.of("year"), "overwrite", true)}
     */
    public long write(Path target, Map<String, ?> options) {
        return Copy.toPath(engine, relation, target, false, options);
    }

    public long writeParquet(Path target) {
        return write(target, Map.of("format", "parquet"));
    }

    public long writeCsv(Path target) {
        return write(target, Map.of("format", "csv"));
    }

    /** Writes JSON Lines. */
    public long writeJson(Path target) {
        return write(target, Map.of("format", "json"));
    }

    /** Writes an Arrow IPC file, or the stream format if the name ends in {@code .arrows}. */
    public long writeArrow(Path target) {
        boolean stream = Formats.extension(Locations.fileName(target)).equals("arrows");
        return write(target, Map.of("format", stream ? "arrows" : "arrow"));
    }

    /** Writes one of COPY's formats, flushing as rows come, and returns their number. Leaves {@code out} open. */
    public long write(OutputStream out, String format, Map<String, ?> options) {
        return Copy.toStream(engine, relation, out, format, options);
    }

    /** Writes the Arrow IPC stream format, as {@link #write(OutputStream, String, Map)} does. */
    public long writeArrowStream(OutputStream out) {
        return write(out, "arrows", Map.of());
    }

    Relation relationIn(Engine user) {
        if (!user.equals(engine)) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the DataFrame belongs to another engine");
        }
        return relation;
    }

    Relation relation() {
        return relation;
    }

    private DataFrame join(DataFrame right, JoinType type, Relation.Join.Match match) {
        return then(new Relation.Join(relation, JoinKind.valueOf(type.name()), right.relationIn(engine), match));
    }

    private DataFrame combine(SetOperator operator, DataFrame other) {
        return then(new Relation.SetOperation(relation, operator, false, other.relationIn(engine), null));
    }

    private DataFrame then(Relation next) {
        return new DataFrame(engine, next);
    }

    private static Expr[] columns(String... names) {
        return Arrays.stream(names).map(Expressions::col).toArray(Expr[]::new);
    }

    /** Rows grouped by keys, waiting for their aggregates. */
    public final class Groups {
        private final List<SelectItem> keys;

        private Groups(List<SelectItem> keys) {
            this.keys = keys;
        }

        /** One row for each group, in no set order: its keys, and then the aggregates. */
        public DataFrame aggregate(Expr... aggregates) {
            if (keys.isEmpty() && aggregates.length == 0) {
                throw new GatunException(ErrorCode.INVALID_ARGUMENT, "aggregate needs a key or an aggregate");
            }
            return then(new Relation.Select(
                    relation,
                    false,
                    List.of(),
                    Stream.concat(keys.stream(), Expr.items(aggregates).stream())
                            .toList(),
                    null,
                    keys.stream().map(SelectItem::term).toList(),
                    null,
                    null,
                    List.of()));
        }
    }
}
