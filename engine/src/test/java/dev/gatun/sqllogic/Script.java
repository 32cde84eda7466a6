package dev.gatun.sqllogic;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A sqllogictest file. Blank lines part its records, and a line that starts with {@code #} is a comment.
 *
 * <pre>
 * statement ok         statement error        query II [colnames]
 * SQL                  SQL                    SQL
 *                      ----                   ----
 *                      CODE: whole message    rows in order, with tabs between values
 * </pre>
 *
 * A query has one letter for each column, and {@code colnames} puts their names before the rows. Values are as a cast
 * to VARCHAR gives them, with {@code NULL}, {@code (empty)} and {@code \n}. DuckDB must agree with every record, except in the
 * words of an error, unless {@code onlyif gatun} comes before it.
 */
record Script(Path file, List<Entry> entries) {
    enum Kind {
        OK,
        ERROR,
        QUERY
    }

    record Entry(
            int line,
            Kind kind,
            int columns,
            boolean withNames,
            boolean onlyGatun,
            String sql,
            List<String> expected) {}

    static Script read(Path file) {
        List<String> lines;
        try {
            lines = new ArrayList<>(Files.readAllLines(file));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        lines.add("");
        List<Entry> entries = new ArrayList<>();
        int start = 0;
        for (int index = 0; index < lines.size(); index++) {
            boolean blank = lines.get(index).isEmpty();
            if (blank && index > start) {
                entries.add(entry(start + 1, lines.subList(start, index)));
            }
            if (blank || (index == start && lines.get(index).startsWith("#"))) {
                start = index + 1;
            }
        }
        return new Script(file, entries);
    }

    private static Entry entry(int line, List<String> block) {
        boolean onlyGatun = block.getFirst().equals("onlyif gatun");
        List<String> lines = block.subList(onlyGatun ? 1 : 0, block.size());
        String header = lines.getFirst();
        Kind kind = switch (header) {
            case "statement ok" -> Kind.OK;
            case "statement error" -> Kind.ERROR;
            case String query when query.matches("query [ITR]+( colnames)?") -> Kind.QUERY;
            default -> throw new IllegalArgumentException("line " + line + " starts no record: " + header);
        };
        int end = kind == Kind.OK ? lines.size() : lines.indexOf("----");
        return new Entry(
                line,
                kind,
                kind == Kind.QUERY ? header.split(" ", -1)[1].length() : 0,
                header.endsWith("colnames"),
                onlyGatun,
                String.join("\n", lines.subList(1, end)),
                kind == Kind.OK ? List.of() : List.copyOf(lines.subList(end + 1, lines.size())));
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
