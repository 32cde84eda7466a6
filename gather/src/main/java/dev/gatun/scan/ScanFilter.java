package dev.gatun.scan;

import dev.gatun.pipeline.Run;
import java.util.function.Function;

/**
 * What the query will do with one scanned column, so that a source can skip a chunk whose bounds rule every row out.
 * Only a hint: the rows that a source gives are filtered again.
 *
 * @param column a position among the scanned columns
 * @param range never widens during a run, but may tighten. Safe from any thread, once the scan has begun
 */
public record ScanFilter(int column, Function<Run, ValueRange> range) {}
