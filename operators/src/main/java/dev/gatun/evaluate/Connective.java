package dev.gatun.evaluate;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import java.util.List;

/**
 * AND or OR in three-valued logic, by words. Each term sees only the rows that are still undecided.
 *
 * @param decisive the value of a term that decides a row: false for AND, true for OR
 */
record Connective(List<Node> terms, boolean decisive) implements Node {
    @Override
    public Column evaluate(Frame frame, Selection rows) {
        Scratch scratch = frame.scratch;
        int size = rows.size();
        Selection undecided = rows;
        Buffer allValid = null;
        for (int index = 0; index < terms.size() && !undecided.isEmpty(); index++) {
            FlatColumn term = terms.get(index).evaluateFlat(frame, undecided);
            Buffer decides = decisive ? term.data() : Bits.not(term.data(), size, scratch);
            undecided =
                    undecided.andNot(requireNonNull(Bits.bothValid(decides, term.validity(), size, scratch)), scratch);
            allValid = Bits.bothValid(allValid, term.validity(), size, scratch);
        }
        Buffer decided = Bits.not(undecided.bitmap(), size, scratch);
        return Node.booleans(
                decisive ? decided : undecided.bitmap(),
                allValid == null ? null : Bits.or(decided, allValid, size, scratch),
                size);
    }

    @Override
    public Selection select(Frame frame, Selection rows) {
        Selection left = rows;
        for (int index = 0; index < terms.size() && !left.isEmpty(); index++) {
            Selection holds = terms.get(index).select(frame, left);
            left = decisive ? left.andNot(holds.bitmap(), frame.scratch) : holds;
        }
        return decisive ? rows.andNot(left.bitmap(), frame.scratch) : left;
    }
}
