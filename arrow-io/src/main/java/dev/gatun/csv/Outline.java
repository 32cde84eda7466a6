package dev.gatun.csv;

import dev.gatun.csv.Preview.Line;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Finds the table in a preview: which line it begins on, how wide it is, and whether that line has names. */
final class Outline {
    private static final int MOST_TITLES = 64;
    /** How many of the lines below one tell what its columns hold. */
    private static final int LINES_BELOW = 16;

    /** The likelier of two dialects is the greater. */
    static final Comparator<Outline> LIKELIHOOD = Comparator.<Outline>comparingDouble(Outline::regularity)
            .thenComparingInt(outline -> outline.preview.sense)
            .thenComparingInt(outline -> outline.top().size());

    final Preview preview;
    /** How many of the preview's lines are titles. */
    final int titles;

    private final List<Line> lines;

    /** @param preview of at least one line */
    Outline(Preview preview, boolean mayHaveTitles) {
        this.preview = preview;
        this.lines = preview.lines;
        this.titles = mayHaveTitles ? findTop() : 0;
    }

    Line top() {
        return lines.get(titles);
    }

    /** How many fields a row has: the top line's number, unless the others all end in a delimiter, or only it does. */
    int fields() {
        List<Line> rows = lines.subList(titles + 1, lines.size());
        int usual = rows.isEmpty() ? top().size() : commonest(rows, Line::size);
        boolean spareInRows = usual == top().size() + 1
                && rows.stream().allMatch(row -> row.size() != usual || row.used() < usual)
                && rows.stream().filter(row -> row.size() == usual).count() * 10 >= rows.size() * 9L;
        return spareInRows || (usual < top().size() && usual >= top().used()) ? usual : top().size();
    }

    /** The share of the lines that fit a table of several columns. */
    double regularity() {
        int fields = fields();
        long fitting = 1
                + lines.stream()
                        .skip(titles + 1L)
                        .filter(line -> line.size() == fields)
                        .count();
        return top().size() == 1 ? 0 : (double) fitting / lines.size();
    }

    /** Whether the top line is more like names than like the rows below it. Text over text could be either. */
    Optional<Boolean> hasHeader() {
        int against = 0;
        int years = 0;
        for (int column = 0; column < top().size(); column++) {
            Kind kind = preview.kind(top(), column);
            if (kind.isTyped() && (below(titles, column) == kind || below(titles, column) == Kind.EMPTY)) {
                against++;
                years += isYearOverOthers(column) ? 1 : 0;
            }
        }
        against -= years > 1 ? years : 0;
        int inFavour = namesOverValues(titles);
        return against + inFavour + years == 0 ? Optional.empty() : Optional.of(inFavour >= against);
    }

    private int findTop() {
        int remarks = (int) lines.stream()
                .limit(lines.size() - 1L)
                .takeWhile(Outline::isRemark)
                .count();
        return Math.max(Math.max(remarks, hashedTitles()), findNames());
    }

    /** How many first lines start with #, if names over values follow them. */
    private int hashedTitles() {
        int count = (int) lines.stream()
                .map(line -> line.items().getFirst())
                .takeWhile(first -> !first.quoted() && first.text().startsWith("#"))
                .count();
        boolean namesFollow = count < lines.size()
                && isAllNames(lines.get(count))
                && namesOverValues(count) > 0
                && lines.get(count).filled() == lines.get(count).size();
        return namesFollow ? count : 0;
    }

    private int findNames() {
        List<Line> wide = lines.stream().filter(line -> line.size() > 1).toList();
        int fields = wide.isEmpty() ? 1 : commonest(wide, Line::size);
        int filled = wide.isEmpty() ? 1 : commonest(wide, Line::filled);
        for (int index = 0; index < Math.min(lines.size(), MOST_TITLES); index++) {
            Line line = lines.get(index);
            if (index > 0 && line.afterBlank() && line.size() == fields && isAllNames(line) && endsDetails(index)) {
                return index;
            }
        }
        for (int index = 0; index < Math.min(lines.size(), MOST_TITLES); index++) {
            Line line = lines.get(index);
            boolean full =
                    Math.abs(line.size() - fields) <= 1 && line.filled() >= Math.max(filled - 1, Math.min(filled, 2));
            if (full
                    && (line.size() >= fields
                            || index == 0
                            || !isAllNames(lines.get(Math.min(index + 1, lines.size() - 1))))) {
                return index > 0 && isAllNames(line) && followsTitles(index, fields) ? index : 0;
            }
        }
        return 0;
    }

    /** A line such as "# Source: census" or a Markdown fence, which is a title even over one column of text. */
    private static boolean isRemark(Line line) {
        Preview.Item first = line.items().getFirst();
        return line.used() == 1 && !first.quoted() && first.text().matches("# .*:.*|```\\w*");
    }

    /** Whether the lines above are no part of a table of typed values that this one, after a blank line, heads. */
    private boolean endsDetails(int index) {
        Line line = lines.get(index);
        int[] typed = IntStream.range(0, line.size())
                .filter(column -> below(index, column).isTyped())
                .toArray();
        List<Line> above = lines.subList(0, index);
        return typed.length > 0
                && line.filled() == line.used()
                && !(index == 1
                        && isAllNames(above.getFirst())
                        && above.getFirst().filled() == line.filled()
                        && line.size() > 2)
                && above.stream()
                        .noneMatch(other -> other.size() == line.size()
                                && IntStream.of(typed)
                                        .allMatch(column -> preview.kind(other, column) == below(index, column)));
    }

    /** A line of several names over rows of another width is a fault to report, not a title. */
    private boolean followsTitles(int index, int fields) {
        if (namesOverValues(index) > 0 || lines.get(index).afterBlank()) {
            return true;
        }
        boolean regular = lines.stream().skip(index).allMatch(line -> line.size() == fields);
        return regular
                && index + 1 < lines.size()
                && lines.subList(0, index).stream().allMatch(line -> {
                    String first = line.items().getFirst().text();
                    boolean sentence = first.contains(" ") || first.contains(":") || line.size() > 2;
                    return first.startsWith("#") || (line.used() == 1 && sentence) || isSparse(line, fields);
                });
    }

    /** As a sheet's title is, or its row of names for groups of columns. An unnamed index column alone is not so. */
    private static boolean isSparse(Line line, int fields) {
        return line.size() == fields
                && 2 * line.filled() + (line.kind(0) == Kind.EMPTY ? 1 : 0) <= fields
                && line.items().stream().noneMatch(Preview.Item::quoted);
    }

    private boolean isAllNames(Line line) {
        return IntStream.range(0, line.size())
                .allMatch(column -> !preview.kind(line, column).isTyped() || (column > 0 && isYear(line, column)));
    }

    private int namesOverValues(int index) {
        Line line = lines.get(index);
        return (int) IntStream.range(0, line.size())
                .filter(column ->
                        line.kind(column) != Kind.EMPTY && below(index, column).isTyped())
                .filter(column -> preview.kind(line, column) != below(index, column))
                .count();
    }

    /** What most of the values under a field are. */
    private Kind below(int index, int column) {
        int[] counts = new int[Kind.values().length];
        Kind most = Kind.EMPTY;
        for (Line line : lines.subList(index + 1, Math.min(lines.size(), index + 1 + LINES_BELOW))) {
            Kind kind = preview.kind(line, column);
            if (kind != Kind.EMPTY && ++counts[kind.ordinal()] > counts[most.ordinal()]) {
                most = kind;
            }
        }
        return most;
    }

    private boolean isYearOverOthers(int column) {
        return isYear(top(), column) && lines.stream().skip(titles + 1L).anyMatch(line -> !isYear(line, column));
    }

    private static boolean isYear(Line line, int column) {
        return column < line.size() && line.items().get(column).text().matches("(19|20)\\d\\d");
    }

    /** Of equally common values, the greatest. */
    private static int commonest(List<Line> lines, ToIntFunction<Line> measure) {
        Map<Integer, Integer> counts = new HashMap<>();
        lines.forEach(line -> counts.merge(measure.applyAsInt(line), 1, Integer::sum));
        return Collections.max(
                counts.keySet(),
                Comparator.<Integer>comparingInt(value -> counts.getOrDefault(value, 0))
                        .thenComparing(Comparator.naturalOrder()));
    }
}
