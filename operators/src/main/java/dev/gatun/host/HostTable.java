package dev.gatun.host;

import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSource;

/** A table that holds objects of the host program. No cache may keep it, since nothing says when they should go. */
public interface HostTable extends TableSource {
    /** Statistics that know only the number of rows. */
    record Size(long rows) implements Statistics {
        @Override
        public ColumnStatistics column(int column) {
            return ColumnStatistics.unknown(rows);
        }
    }
}
