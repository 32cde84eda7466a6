package dev.gatun.csv;

import dev.gatun.csv.block.Lines;
import dev.gatun.csv.block.Tokens;
import dev.gatun.csv.value.DateOrder;
import dev.gatun.csv.value.MomentText;
import dev.gatun.csv.value.NumberText;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides each column's type and spelling from sampled rows. A column that leaves a doubt may lean on the others. */
final class Inference {
    private final Head head;
    private final CsvOptions options;
    private final Remarks remarks;
    private final List<ColumnEvidence> evidence;
    private final NumberText number = new NumberText();
    private final MomentText moment = new MomentText();
    private Set<Integer> provenPoints = Set.of();
    private Set<DateOrder> provenOrders = Set.of();

    Inference(Head head, CsvOptions options, List<String> notices) {
        this.head = head;
        this.options = options;
        this.remarks = new Remarks(head, notices);
        this.evidence =
                Stream.generate(ColumnEvidence::new).limit(head.shape().width()).toList();
    }

    /** The columns of an empty file: only those that the user listed. */
    static List<ColumnSpec> withoutRows(CsvOptions options) {
        ColumnSpec.Numbers numbers = new NumberEvidence('.').style(false);
        return IntStream.range(0, options.typesByPosition.size())
                .mapToObj(column -> new ColumnSpec(
                        column < options.names.size() ? options.names.get(column) : "column" + column,
                        options.typesByPosition.get(column),
                        true,
                        false,
                        numbers,
                        DateOrder.UNKNOWN,
                        null))
                .toList();
    }

    /** @param firstLine 0 if it is not known */
    void add(Rows rows, long firstLine, boolean isLast, Scratch scratch) {
        Tokens tokens = rows.tokens();
        Cell cell = new Cell(head.shape().dialect(), scratch.hold(new Heap(scratch.pool())));
        long line = firstLine;
        for (int row = 0, counted = 0; row < rows.count(); row++) {
            int start = tokens.start(rows.field(row, 0));
            line += firstLine == 0 ? 0 : Lines.count(tokens.text(), counted, start);
            counted = start;
            for (int column = 0; column < evidence.size() && rows.has(row, column); column++) {
                evidence.get(column).add(cell.read(tokens, rows.field(row, column)), line, options, number, moment);
            }
            remarks.onRow(rows, row, line, cell);
        }
        if (isLast && rows.count() > 0) {
            remarks.onLastRow(cell.read(tokens, rows.field(rows.count() - 1, 0)).trim());
        }
    }

    List<ColumnSpec> columns() {
        int width = evidence.size();
        int least = Math.max(1, Math.max(options.names.size(), options.typesByPosition.size()));
        // Delimiters at the end of every line make no column.
        while (width > least && head.names().get(width - 1).isEmpty() && evidence.get(width - 1).values == 0) {
            width--;
        }
        provenPoints = evidence.stream()
                .flatMap(seen -> Stream.of(seen.withPoint, seen.withComma).filter(it -> it.count == seen.values))
                .filter(it -> it.proofs > 0 && !it.needsSupport() && !it.hasCode())
                .map(it -> it.point)
                .collect(Collectors.toSet());
        provenOrders = evidence.stream()
                .filter(seen -> seen.moments.count == seen.values && seen.moments.order() != DateOrder.UNKNOWN)
                .map(seen -> seen.moments.order())
                .collect(Collectors.toSet());
        List<String> names = ColumnNames.of(head.names().subList(0, width), options);
        Map<Integer, Type> declared = ColumnNames.declaredTypes(names, options);
        return IntStream.range(0, width)
                .mapToObj(column -> decide(names.get(column), evidence.get(column), declared.get(column)))
                .toList();
    }

    private ColumnSpec decide(String name, ColumnEvidence seen, @Nullable Type declared) {
        NumberEvidence numbers = numbers(seen);
        DateOrder order = order(seen.moments);
        Type type = declared != null ? declared : options.allText ? PrimitiveType.VARCHAR : infer(name, seen, numbers);
        boolean trim = options.trim != null
                ? options.trim
                : type != PrimitiveType.BLOB && (seen.word == null || seen.spaces.trims());
        String doubt = null;
        if (ExactTypes.isNumber(type)) {
            doubt = checkNumbers(name, seen, numbers);
        } else if (type == PrimitiveType.DATE || type instanceof TimestampType) {
            doubt = checkDates(name, seen.moments, order);
        } else if (type == PrimitiveType.VARCHAR && options.trim == null && trim && !seen.spaces.isLayout()) {
            remarks.add(
                    seen.spaces.example,
                    name,
                    "had spaces around it, which are dropped. Set trim => false to keep them");
        }
        return new ColumnSpec(
                name, type, declared != null, trim, numbers.style(options.decimalPoint != null), order, doubt);
    }

    private Type infer(String name, ColumnEvidence seen, NumberEvidence numbers) {
        if (seen.values == 0) {
            return seen.hasEmptyText && !head.shape().allQuoted() ? PrimitiveType.VARCHAR : PrimitiveType.NULL;
        }
        // Quotes mark text, unless the file's writer puts them everywhere.
        boolean mayBeNumber = seen.hasBareValue || head.shape().allQuoted();
        boolean mayBeOther = mayBeNumber || head.quotesText() || seen.patterned > 0;
        // A spreadsheet has to quote a value that has a comma.
        boolean quotesForCommas =
                head.shape().dialect().delimiter() == ',' && !head.quotesName() && evidence.size() > 1;
        if (seen.moments.count > 0 && seen.moments.count + seen.infinities == seen.values) {
            if (mayBeOther || (quotesForCommas && seen.moments.commas == seen.values)) {
                return seen.moments.type();
            }
            remarks.add(
                    head.quotesName() ? null : seen.moments.longName,
                    name,
                    "is quoted, like all its column, and is read as text. Set dateformat to read dates");
            return PrimitiveType.VARCHAR;
        }
        if (seen.booleans == seen.values && mayBeOther) {
            return PrimitiveType.BOOLEAN;
        }
        if (numbers.count == seen.values) {
            boolean continental = options.decimalPoint != null
                    || (numbers.group != 0
                            && numbers.point == ','
                            && (provenPoints.contains((int) ',') || isSemicolons()));
            boolean forCommas = quotesForCommas && seen.commas == seen.values;
            if (mayBeNumber || forCommas || (seen.commaNumber != null && options.decimalPoint != null)) {
                remarks.onNumbers(name, seen);
                return numbers.needsSupport() && !continental ? PrimitiveType.VARCHAR : numbers.type();
            }
            remarks.add(
                    seen.commaNumber,
                    name,
                    "is quoted, like all its column, and is read as text. Set decimal_separator to read numbers");
            return PrimitiveType.VARCHAR;
        }
        int typed = Math.max(numbers.hasCode() ? 0 : numbers.count, seen.moments.count);
        if (seen.moments.count > 0 && seen.moments.count + seen.serials == seen.values) {
            remarks.add(
                    seen.serial,
                    name,
                    "may be a spreadsheet's count of days among dates, so the column is text. Give its cells one date format");
        } else if ((mayBeNumber || (quotesForCommas && seen.commas > 0)) && 2 * typed >= seen.values) {
            remarks.onStrayValue(name, seen, evidence.stream().allMatch(this::startsWithWord));
        }
        remarks.onText(name, seen);
        return seen.isBytes() ? PrimitiveType.BLOB : PrimitiveType.VARCHAR;
    }

    private boolean startsWithWord(ColumnEvidence seen) {
        return seen.word != null && seen.word.line() == head.shape().line();
    }

    /** The reading that more of the column's values fit, or else the file's. */
    private NumberEvidence numbers(ColumnEvidence seen) {
        boolean comma;
        if (options.decimalPoint != null) {
            comma = options.decimalPoint == ',';
        } else if (seen.withPoint.count != seen.withComma.count) {
            comma = seen.withComma.count > seen.withPoint.count;
        } else {
            comma = provenPoints.equals(Set.of((int) ','));
        }
        return comma ? seen.withComma : seen.withPoint;
    }

    private DateOrder order(MomentEvidence moments) {
        if (options.dateOrder() != DateOrder.UNKNOWN) {
            return options.dateOrder();
        }
        return moments.order() == DateOrder.UNKNOWN && provenOrders.size() == 1
                ? provenOrders.iterator().next()
                : moments.order();
    }

    private @Nullable String checkNumbers(String name, ColumnEvidence seen, NumberEvidence numbers) {
        remarks.add(
                numbers.accounting,
                name,
                "is read as a negative number. Set " + ColumnSpec.typesOption(name, "VARCHAR") + " if it is not one");
        if (seen.twoNumbers == null || numbers.proofs > 0 || options.decimalPoint != null) {
            return null;
        }
        boolean commas = head.shape().dialect().delimiter() == ',';
        boolean usual = numbers.point == '.' && !provenPoints.contains((int) ',');
        if (usual && (seen.commaNumber == null ? !isSemicolons() : commas)) {
            remarks.add(
                    provenPoints.isEmpty() ? seen.commaNumber : null,
                    name,
                    "is read as thousands. Set decimal_separator => ',' if it is a fraction");
            return null;
        }
        return provenPoints.size() == 1 && !commas
                ? null
                : seen.twoNumbers.in(name)
                        + " may be a fraction or thousands. Set decimal_separator => '.' or decimal_separator => ','.";
    }

    private @Nullable String checkDates(String name, MomentEvidence moments, DateOrder order) {
        remarks.add(
                moments.shortYear,
                name,
                "is read with the year last, from 1969 to 2068. Set dateformat if that is wrong");
        if (moments.ambiguous == null || order != DateOrder.UNKNOWN) {
            return null;
        }
        String mark = moments.ambiguous.text().matches("[^/]*\\d-\\d.*") ? "-" : "/";
        String year = moments.shortYear == null ? "%Y" : "%y";
        return "%s may have the day or the month first. Set dateformat => '%s' or dateformat => '%s'."
                .formatted(
                        moments.ambiguous.in(name),
                        String.join(mark, "%d", "%m", year),
                        String.join(mark, "%m", "%d", year));
    }

    /** Spreadsheets use them where the comma is the decimal separator. */
    private boolean isSemicolons() {
        return head.shape().dialect().delimiter() == ';';
    }
}
