package dev.gatun.csv;

import dev.gatun.csv.block.Dialect;

/**
 * How a file's records make a table.
 *
 * @param width the number of columns
 * @param fields how many a record has: more than the width where each ends in empty ones
 * @param allQuoted whether every value is quoted, so that quotes say nothing of it
 * @param lineFeeds whether lines end in LF alone. A row of empty fields that ends in CRLF is then one of NULLs,
 *     which is how Gatun writes it
 * @param offset where the first row starts
 * @param line of that row, from 1
 */
record Shape(Dialect dialect, int width, int fields, boolean allQuoted, boolean lineFeeds, long offset, long line) {
    Shape withWidth(int columns) {
        return new Shape(dialect, columns, fields, allQuoted, lineFeeds, offset, line);
    }
}
