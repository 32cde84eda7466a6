package dev.gatun.column;

import dev.gatun.memory.Scratch;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some rows on their way through a pipeline: columns, and a selection that only ever shrinks. A column is decoded
 * when it is first asked for, and only for the rows selected then. It belongs to one thread and is borrowed: to
 * keep rows, retain columns or copy them with a {@link BatchBuilder}.
 */
public final class Batch {
    /** The usual number of rows: enough to repay each step's overhead, and few enough to stay in a core's own cache. */
    public static final int DEFAULT_ROWS = 8192;

    /** Decodes a batch's columns on demand. */
    @FunctionalInterface
    public interface Loader {
        /** The column at its full size, defined at least for {@code rows}, alive until {@code scratch} is reset. */
        Column load(int column, Selection rows, Scratch scratch);

        /** What {@link #load} gave, flat and in lane form. Worth overriding where that may already be at hand. */
        default FlatColumn flatten(int column, Column loaded, Selection rows, Scratch scratch) {
            return Flatten.toLane(loaded, rows, scratch);
        }
    }

    private final Loader loader;
    private final Scratch scratch;
    private final @Nullable Column[] columns;
    private final @Nullable FlatColumn[] flattened;
    private Selection selection;

    public Batch(int width, Selection selection, Loader loader, Scratch scratch) {
        this.loader = loader;
        this.scratch = scratch;
        this.columns = new Column[width];
        this.flattened = new FlatColumn[width];
        this.selection = selection;
    }

    public static Batch of(List<? extends Column> columns, Selection selection, Scratch scratch) {
        return new Batch(columns.size(), selection, (column, _, _) -> columns.get(column), scratch);
    }

    /** The number of columns. */
    public int width() {
        return columns.length;
    }

    /** The number of rows, selected or not. */
    public int size() {
        return selection.size();
    }

    public Selection selection() {
        return selection;
    }

    /** Keeps only {@code subset}, which must be part of the present selection. */
    public void narrow(Selection subset) {
        selection = subset;
    }

    /** The first {@code width} columns, as a batch whose narrowing narrows this one too. */
    public Batch columns(int width) {
        return width == width() ? this : new Batch(width, selection, forwarder(), scratch);
    }

    /** Gives this batch's columns to another, and narrows this one as that one is narrowed. */
    public Loader forwarder() {
        return new Loader() {
            @Override
            public Column load(int column, Selection rows, Scratch unused) {
                narrow(rows);
                return column(column);
            }

            @Override
            public FlatColumn flatten(int column, Column loaded, Selection rows, Scratch unused) {
                narrow(rows);
                return flat(column);
            }
        };
    }

    /** These columns and {@code count} more, as a batch whose narrowing narrows this one too. */
    public Batch with(int count, IntFunction<Column> more) {
        Loader both = (column, rows, _) -> {
            narrow(rows);
            return column < width() ? column(column) : more.apply(column - width());
        };
        return new Batch(width() + count, selection, both, scratch);
    }

    /** The column in whatever form its source gives. */
    public Column column(int index) {
        Column column = columns[index];
        if (column == null) {
            column = loader.load(index, selection, scratch);
            columns[index] = column;
        }
        return column;
    }

    /** The column flat and in lane form, converted once however often it is asked for. */
    public FlatColumn flat(int index) {
        FlatColumn column = flattened[index];
        if (column == null) {
            column = loader.flatten(index, column(index), selection, scratch);
            flattened[index] = column;
        }
        return column;
    }
}
