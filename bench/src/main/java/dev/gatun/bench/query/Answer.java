package dev.gatun.bench.query;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryEncoder;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.util.TransferPair;

/**
 * A checksum of a result of any size. Exact values are hashed by row. Floating-point sums depend on the order of
 * their additions, so those values are instead added up, weighted by their row's hash, and compared with a tolerance.
 * There are many such totals, so that one wrong value stands out among millions.
 */
final class Answer {
    private static final int TOTALS = 1 << 16;
    private static final double TOLERANCE = 1e-9;

    private final double[] totals = new double[TOTALS];
    private final double[] magnitudes = new double[TOTALS];
    private final int columns;
    private long rows;
    private long hash;
    private String firstRow = "none";

    private Answer(int columns) {
        this.columns = columns;
    }

    static Answer of(ArrowReader result, boolean ordered) throws IOException {
        if (!ordered
                && result.getVectorSchemaRoot().getFieldVectors().stream()
                        .allMatch(FloatingPointVector.class::isInstance)) {
            throw new IOException(
                    "cannot check rows that have neither an order nor an exact column to tell them apart");
        }
        Answer answer =
                new Answer(result.getVectorSchemaRoot().getFieldVectors().size());
        while (result.loadNextBatch()) {
            VectorSchemaRoot batch = result.getVectorSchemaRoot();
            List<FieldVector> columns = batch.getFieldVectors().stream()
                    .map(column -> takeDecoded(column, result))
                    .toList();
            for (int row = 0; row < batch.getRowCount(); row++) {
                answer.add(columns, row, ordered);
            }
            columns.forEach(FieldVector::close);
        }
        return answer;
    }

    boolean agreesWith(Answer other) {
        return rows == other.rows
                && hash == other.hash
                && IntStream.range(0, TOTALS)
                        .allMatch(at -> Math.abs(totals[at] - other.totals[at]) <= TOLERANCE * magnitudes[at]);
    }

    /** Whether it has no rows, or only the zeros and nulls of an aggregate over none. */
    boolean isBlank() {
        return rows == 0 || (rows == 1 && firstRow.matches("\\[((null|0)(, )?)+]"));
    }

    int columns() {
        return columns;
    }

    long rows() {
        return rows;
    }

    @Override
    public String toString() {
        return "%d rows, hash %016x, the first %s".formatted(rows, hash, firstRow);
    }

    /** The column's values, in a vector that is the caller's to close. */
    private static FieldVector takeDecoded(FieldVector column, ArrowReader result) {
        DictionaryEncoding encoding = column.getField().getDictionary();
        if (encoding != null) {
            return (FieldVector)
                    DictionaryEncoder.decode(column, result.lookup(encoding.getId()), column.getAllocator());
        }
        TransferPair transfer = column.getTransferPair(column.getAllocator());
        transfer.transfer();
        return (FieldVector) transfer.getTo();
    }

    private void add(List<FieldVector> columns, int row, boolean ordered) {
        if (rows == 0) {
            firstRow = columns.stream()
                    .map(column -> column.getObject(row))
                    .toList()
                    .toString();
        }
        long rowHash = ordered ? rows : 0;
        for (FieldVector column : columns) {
            rowHash = mix(mix(rowHash) + (column.isNull(row) ? 1 : 0)) + exactPart(column, row);
        }
        rowHash = mix(rowHash);
        hash += rowHash;
        rows++;
        for (FieldVector column : columns) {
            rowHash = mix(rowHash);
            if (column instanceof FloatingPointVector floats && !column.isNull(row)) {
                addApproximate(floats.getValueAsDouble(row), rowHash);
            }
        }
    }

    private void addApproximate(double value, long cellHash) {
        if (Double.isFinite(value)) {
            int at = (int) cellHash & (TOTALS - 1);
            double weighted = value * (1 + (cellHash >>> 11) * 0x1p-53);
            totals[at] += weighted;
            magnitudes[at] += Math.abs(weighted);
        }
    }

    private static long exactPart(FieldVector column, int row) {
        if (column.isNull(row)) {
            return 0;
        }
        return switch (column) {
            case BaseIntVector integers -> integers.getValueAsLong(row);
            case FloatingPointVector floats ->
                Double.isFinite(floats.getValueAsDouble(row))
                        ? 0
                        : Double.doubleToLongBits(floats.getValueAsDouble(row));
            default ->
                column.getObject(row).toString().chars().asLongStream().reduce(0, (sum, next) -> mix(sum) + next);
        };
    }

    /** The step of SplitMix64 (Steele, Lea and Flood). */
    private static long mix(long value) {
        long mixed = value + 0x9E37_79B9_7F4A_7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }
}
