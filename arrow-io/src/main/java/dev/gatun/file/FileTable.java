package dev.gatun.file;

import dev.gatun.scan.ColumnStatistics;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.util.List;

/** What is known of one version of one file. Thread-safe, and holds no descriptor and no native memory. */
public interface FileTable {
    /**
     * Columns are matched across files by name, ignoring case. A text format gives the type NULL to a column in which
     * it saw no value, which becomes VARCHAR unless another file knows better, and no columns to an empty file.
     */
    Schema schema();

    /** Exact or estimated. It only chooses plans. */
    long rows();

    /** What metadata says of a column, without reading. What it leaves unknown is estimated from a sampling scan. */
    default ColumnStatistics statistics(int column) {
        return ColumnStatistics.unknown(rows());
    }

    /** What each query that reads the file should tell its user, such as skipped title lines. The path is added. */
    default List<String> notices() {
        return List.of();
    }

    /** About how much heap this takes, for the cache. */
    default long heapBytes() {
        return 1024 + 256L * schema().size();
    }

    /** @param file the same version that this table was opened from, open until the scan is closed */
    FileScan scan(RangeReader file, ScanRequest request) throws IOException;
}
