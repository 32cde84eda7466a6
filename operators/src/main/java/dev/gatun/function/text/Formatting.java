package dev.gatun.function.text;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code format} or {@code printf}. The first argument is the template, and the others are of {@code kinds}.
 *
 * @param writer that of one worker, once it has one
 */
public record Formatting(
        String name, List<Kind> kinds, @Nullable TemplateWriter writer) implements ColumnFunction {
    /** What an argument was, before it became a BIGINT, a DOUBLE or a VARCHAR. */
    public enum Kind {
        BOOLEAN(PrimitiveType.BIGINT, "sdi"),
        INTEGER(PrimitiveType.BIGINT, "diuxXobBc"),
        HUGEINT(PrimitiveType.VARCHAR, "diu"),
        DOUBLE(PrimitiveType.DOUBLE, "fFeEgG"),
        VARCHAR(PrimitiveType.VARCHAR, "s");

        public final PrimitiveType passedAs;
        final String types;

        Kind(PrimitiveType passedAs, String types) {
            this.passedAs = passedAs;
            this.types = types;
        }
    }

    @Override
    public Type type() {
        return PrimitiveType.VARCHAR;
    }

    @Override
    public boolean canFail() {
        return true;
    }

    @Override
    public ColumnFunction forWorker(Scratch lasting) {
        return new Formatting(name, kinds, new TemplateWriter(name.equals("printf"), kinds, lasting));
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        Operand[] operands = Operand.of(arguments, rows, scratch);
        Buffer validity = null;
        for (Operand operand : operands) {
            validity = Bits.bothValid(validity, operand.validity(rows.size(), scratch), rows.size(), scratch);
        }
        Selection defined = rows.and(validity, scratch);
        Output out = new Output(FlatColumn.allocate(type(), rows.size(), scratch), scratch);
        requireNonNull(writer).start(scratch);
        long numbers = defined.rowsUnlessAll();
        for (int index = 0; index < defined.count(); index++) {
            int row = Selection.rowOrIndex(numbers, index);
            out.moveTo(row);
            writer.write(operands, row).copyTo(out);
        }
        return out.finish(validity, List.of());
    }
}
