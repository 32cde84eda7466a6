package dev.gatun.rules;

import dev.gatun.catalog.Catalog;
import dev.gatun.expression.Expression;
import dev.gatun.operator.RowsSource;
import dev.gatun.pipeline.Source;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.resolve.Resolver;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSource;
import dev.gatun.sql.SqlParser;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Tables {@code a}, {@code b} and {@code c} of a few rows, each with an integer key, an integer and a string named
 * after it, as {@code ak}, {@code ax} and {@code az}. Their statistics make {@code b} a large one with few keys.
 */
record Tables(Map<String, Relation> tables) implements Catalog {
    private static final List<Type> TYPES =
            List.of(PrimitiveType.INTEGER, PrimitiveType.INTEGER, PrimitiveType.VARCHAR);

    private record Table(String name, List<List<Expression>> cells) implements TableSource, Statistics {
        @Override
        public Schema schema() {
            return new Schema(IntStream.range(0, 3)
                    .mapToObj(column -> new Field(name + "kxz".charAt(column), TYPES.get(column)))
                    .toList());
        }

        @Override
        public Source scan(List<Integer> columns) {
            return new RowsSource(
                    schema().select(columns).types(),
                    cells.stream()
                            .map(row -> columns.stream().map(row::get).toList())
                            .toList());
        }

        @Override
        public Optional<Statistics> statistics() {
            return Optional.of(this);
        }

        @Override
        public long rows() {
            return name.equals("b") ? 100_000 : 1_000;
        }

        @Override
        public ColumnStatistics column(int column) {
            return new ColumnStatistics(1_000, 0, 0, 999, false);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Tables random(long seed) {
        Random random = new Random(seed);
        Map<String, Relation> tables = new HashMap<>();
        for (String name : List.of("a", "b", "c")) {
            List<List<Expression>> rows = new ArrayList<>();
            for (int row = 4 + random.nextInt(5); row > 0; row--) {
                rows.add(TYPES.stream().map(type -> cell(type, random)).toList());
            }
            tables.put(name, new Relation.Source(new Table(name, rows)));
        }
        return new Tables(tables);
    }

    private static Expression cell(Type type, Random random) {
        int number = random.nextInt(6);
        if (number == 5) {
            return new Expression.Literal(new Value.Null(type));
        }
        return new Expression.Literal(
                type == PrimitiveType.VARCHAR ? Value.of(number == 0 ? "x" : "" + number) : Value.of(type, number));
    }

    LogicalPlan resolve(String sql) {
        Relation query = ((Statement.Query) SqlParser.parse(sql)).query();
        return new Resolver(this, ZoneOffset.UTC, Instant.EPOCH).resolve(query, List.of());
    }

    @Override
    public Optional<Relation> find(String name) {
        return Optional.ofNullable(tables.get(name));
    }

    @Override
    public Collection<String> names() {
        return tables.keySet();
    }

    @Override
    public TableSource file(FileSpec files) {
        throw new AssertionError("these queries read no file");
    }
}
