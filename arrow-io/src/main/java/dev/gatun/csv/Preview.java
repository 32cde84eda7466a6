package dev.gatun.csv;

import dev.gatun.csv.block.Dialect;
import dev.gatun.csv.block.Tokens;
import dev.gatun.csv.value.MomentText;
import dev.gatun.csv.value.NumberText;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The first records of a file as one dialect splits them, without the blank ones. */
final class Preview {
    /** A field, without spaces at its ends unless they are inside quotes. */
    record Item(String text, Kind kind, boolean quoted) {}

    /**
     * @param start its offset in the text
     * @param filled how many of its fields have a value
     */
    record Line(List<Item> items, int start, int end, int filled, boolean afterBlank) {
        int size() {
            return items.size();
        }

        Kind kind(int column) {
            return column < size() ? items.get(column).kind() : Kind.EMPTY;
        }

        Stream<Item> values() {
            return items.stream().filter(item -> !item.text().isEmpty());
        }

        /** How many fields there are up to the last that has a value. */
        int used() {
            int used = size();
            while (used > 0 && items.get(used - 1).text().isEmpty()) {
                used--;
            }
            return used;
        }
    }

    private static final int MOST_LINES = 128;

    final Dialect dialect;
    final List<Line> lines = new ArrayList<>();
    /** Whether quotes stand around every value, and so say nothing of any. */
    final boolean allQuoted;
    /** Values that are typed or well quoted, less those that are badly quoted: the right dialect has the most. */
    final int sense;

    Preview(Buffer text, Dialect dialect, CsvOptions options, Scratch scratch) {
        this.dialect = dialect;
        Cell cell = new Cell(dialect, scratch.hold(new Heap(scratch.pool())));
        NumberText number = new NumberText();
        MomentText moment = new MomentText();
        int score = 0;
        try (Tokens tokens = Tokens.of(text, dialect, scratch.pool())) {
            boolean afterBlank = false;
            for (int record = 0; record < tokens.records() && lines.size() < MOST_LINES; record++) {
                if (options.isComment(tokens, record)) {
                    continue;
                }
                List<Item> items = new ArrayList<>();
                int first = tokens.firstField(record);
                int next = tokens.firstField(record + 1);
                int filled = 0;
                for (int field = first; field < next; field++) {
                    String value = (cell.read(tokens, field).quoted ? cell : cell.trim()).text();
                    Kind kind = Kind.of(cell.trim(), options, number, moment);
                    items.add(new Item(value, kind, cell.quoted));
                    filled += value.isEmpty() ? 0 : 1;
                    score += cell.misquoted ? -1 : cell.quoted || kind.isTyped() ? 1 : 0;
                }
                if (filled > 0) {
                    lines.add(new Line(items, tokens.start(first), tokens.start(next), filled, afterBlank));
                }
                afterBlank = filled == 0;
            }
        }
        sense = score;
        allQuoted = !lines.isEmpty()
                && quotesByHabit(lines.getFirst())
                && lines.stream().flatMap(Line::values).allMatch(Item::quoted);
    }

    /** Whether all its values are quoted, and not only because they have to be. */
    boolean quotesByHabit(Line line) {
        return line.values().allMatch(Item::quoted)
                && line.values()
                        .anyMatch(item ->
                                item.text().chars().noneMatch(it -> dialect.endsField(it) || it == dialect.quote()));
    }

    /** What a field stands for, given that quotes around only some values mark them as text. */
    Kind kind(Line line, int column) {
        Kind kind = line.kind(column);
        return kind.isTyped() && !allQuoted && line.items().get(column).quoted() ? Kind.TEXT : kind;
    }
}
