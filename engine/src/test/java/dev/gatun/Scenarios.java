package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The program that {@link ForkedJvmTest} runs. It works in the current folder. */
final class Scenarios {
    private static final int ROWS = 100_000;
    private static final String TABLE =
            "SELECT n, (n % 100)::INT AS small, n / 7 AS ratio, (n % 1000)::DECIMAL(15,2) AS price,"
                    + " 'a rather long text, number ' || n % 5000 AS text, 'zone ' || n % 5 AS zone, 'view of row ' || n AS viewed"
                    + " FROM generate_series(1, 100000) AS t(n)";
    private static final List<String> QUERIES = List.of(
            "SELECT count(*), sum(n), min(small), max(n) FROM t WHERE small < 30 AND n > 500",
            "SELECT zone, small, count(*), max(text) FROM t GROUP BY zone, small ORDER BY ALL LIMIT 3",
            "SELECT text, sum(small) FROM t WHERE text LIKE '%number 1%' GROUP BY text ORDER BY ALL LIMIT 3",
            "SELECT n, viewed, zone FROM t WHERE zone = 'zone 2' AND viewed > text ORDER BY viewed DESC LIMIT 3",
            "SELECT sum(small::BIGINT * 3), max(length(text)), min(upper(viewed)) FROM t",
            "SELECT * FROM t WHERE n % 20000 = 0");

    private Scenarios() {}

    public static void main(String[] names) throws Exception {
        for (String name : names) {
            switch (name) {
                case "answers" -> {
                    answers(Path.of(".")).forEach(System.out::println);
                    continue;
                }
                case "scribble" -> Vectors.scribble();
                case "outlive" -> Vectors.outlive();
                case "truncate" -> truncate();
                default -> throw new IllegalArgumentException(name);
            }
            System.out.println(name + " survived");
        }
    }

    static List<String> answers(Path folder) {
        try (Gatun db = Gatun.open()) {
            db.sql(TABLE).writeArrow(folder.resolve("t.arrow"));
            db.register("t", folder.resolve("t.arrow"));
            List<String> answers = new ArrayList<>();
            for (String query : QUERIES) {
                try (RowCursor row = db.sql(query).cursor()) {
                    while (row.next()) {
                        answers.add(IntStream.range(0, row.schema().size())
                                .mapToObj(row::getObject)
                                .toList()
                                .toString());
                    }
                }
            }
            answers.addAll(db.sql("SELECT sum(price)::VARCHAR FROM t WHERE ratio < 9000")
                    .toList(String.class));
            return answers;
        }
    }

    private static void truncate() throws IOException {
        Gatun db = Gatun.builder().threads(3).open();
        Path whole = Path.of("whole.arrow");
        db.sql(TABLE).writeArrow(whole);
        SplittableRandom random = new SplittableRandom(3);
        int failures = 0;
        for (int round = 0; round < 8 * QUERIES.size(); round++) {
            Path file = Files.copy(whole, Path.of("cut" + round + ".arrow"));
            db.register("t", file);
            DataFrame query = db.sql(QUERIES.get(round % QUERIES.size()));
            query.execute();
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
                    RowCursor rows = query.cursor()) {
                channel.truncate(random.nextLong(channel.size() / 2));
                while (rows.next()) {
                    rows.getObject(0);
                }
            } catch (GatunException failure) {
                assertThat(failure.code()).as(failure.toString()).isIn(ErrorCode.IO, ErrorCode.INVALID_DATA);
                failures++;
            }
            Files.delete(file);
        }
        assertThat(failures).isPositive();
        assertThat(db.read(whole).execute()).isEqualTo(ROWS);
        db.close();
        assertThat(db.memoryUsed()).isZero();
    }

    /** Apart, so that the other scenarios load none of Arrow's classes. */
    private static final class Vectors {
        private static final DictionaryEncoding ENCODING = new DictionaryEncoding(1, false, null);

        /** A caller overwrites values, offsets, views, codes and validity, and then frees them, as queries run. */
        static void scribble() throws InterruptedException {
            try (BufferAllocator allocator = new RootAllocator()) {
                Gatun db = Gatun.builder().threads(3).open();
                int failures = 0;
                for (int round = 0; round < 8; round++) {
                    List<AutoCloseable> owned = new ArrayList<>();
                    List<ArrowBuf> buffers = register(db, allocator, owned);
                    QUERIES.forEach(query -> db.sql(query).execute());
                    AtomicBoolean done = new AtomicBoolean();
                    ArrowBuf victim = buffers.get(round);
                    Thread owner = Thread.ofPlatform().daemon().start(() -> overwrite(victim, done));
                    for (String query : QUERIES) {
                        try {
                            db.sql(query).execute();
                        } catch (GatunException failure) {
                            assertThat(failure.code()).as(failure.toString()).isEqualTo(ErrorCode.INVALID_DATA);
                            failures++;
                        }
                    }
                    done.set(true);
                    owner.join();
                    close(owned);
                    register(db, allocator, owned);
                    try (RowCursor row =
                            db.sql("SELECT max(text), sum(n) FROM t").cursor()) {
                        close(owned);
                        db.unregister("t");
                        assertThat(row.next()).isTrue();
                        assertThat(row.getString(0)).isEqualTo("a rather long text, number 999");
                        assertThat(row.getLong(1)).isEqualTo(ROWS * (ROWS - 1L) / 2);
                    }
                }
                assertThat(failures).isPositive();
                db.close();
                assertThat(db.memoryUsed()).isZero();
            }
        }

        static void outlive() throws IOException {
            try (BufferAllocator allocator = new RootAllocator()) {
                Gatun db = Gatun.open();
                List<AutoCloseable> owned = new ArrayList<>();
                register(db, allocator, owned);
                close(owned);
                db.sql(TABLE).writeArrow(Path.of("mapped.arrow"));
                try (ArrowReader vectors = db.sql("SELECT text, n FROM t").toArrow(allocator);
                        ArrowReader mapped =
                                db.sql("SELECT text, n FROM 'mapped.arrow'").toArrow(allocator);
                        RowCursor cursor = db.sql("SELECT text FROM t").cursor()) {
                    assertThat(vectors.loadNextBatch() && mapped.loadNextBatch() && cursor.next())
                            .isTrue();
                    db.close();
                    Files.write(Path.of("mapped.arrow"), new byte[0]);
                    System.gc();
                    assertThat(vectors.getVectorSchemaRoot().contentToTSVString())
                            .contains("number 70\t70\n");
                    assertThat(mapped.getVectorSchemaRoot().contentToTSVString())
                            .contains("number 70\t70\n");
                    assertThat(cursor.getString(0)).endsWith("number 0");
                    assertThatThrownBy(mapped::loadNextBatch).hasMessage("the engine is closed");
                }
                assertThat(db.memoryUsed()).isZero();
            }
        }

        /** Registers table {@code t}, and gives the buffers that are worth overwriting. */
        private static List<ArrowBuf> register(Gatun db, BufferAllocator allocator, List<AutoCloseable> owned) {
            BigIntVector numbers = new BigIntVector("n", allocator);
            IntVector small = new IntVector("small", allocator);
            VarCharVector text = new VarCharVector("text", allocator);
            ViewVarCharVector viewed = new ViewVarCharVector("viewed", allocator);
            IntVector codes =
                    new IntVector("zone", new FieldType(true, new ArrowType.Int(32, true), ENCODING), allocator);
            VarCharVector zones = new VarCharVector("zones", allocator);
            for (int row = 0; row < ROWS; row++) {
                numbers.setSafe(row, row);
                small.setSafe(row, row % 100);
                text.setSafe(row, ("a rather long text, number " + row % 5000).getBytes(StandardCharsets.UTF_8));
                viewed.setSafe(row, ("view of row " + row).getBytes(StandardCharsets.UTF_8));
                if (row % 9 > 0) {
                    codes.setSafe(row, row % 5);
                }
            }
            for (int zone = 0; zone < 5; zone++) {
                zones.setSafe(zone, ("zone " + zone).getBytes(StandardCharsets.UTF_8));
            }
            zones.setValueCount(5);
            VectorSchemaRoot root = VectorSchemaRoot.of(numbers, small, text, viewed, codes);
            root.setRowCount(ROWS);
            owned.addAll(List.of(root, zones));
            db.register("t", root, new MapDictionaryProvider(new Dictionary(zones, ENCODING)));
            return List.of(
                    numbers.getDataBuffer(),
                    small.getDataBuffer(),
                    text.getOffsetBuffer(),
                    text.getDataBuffer(),
                    viewed.getDataBuffer(),
                    codes.getDataBuffer(),
                    codes.getValidityBuffer(),
                    zones.getOffsetBuffer());
        }

        /** Each word is wrong only for a moment, so that a check may pass and the use after it see another value. */
        private static void overwrite(ArrowBuf buffer, AtomicBoolean done) {
            SplittableRandom random = new SplittableRandom(5);
            long words = Math.min(buffer.capacity() / 4, ROWS);
            while (!done.get()) {
                long at = 4 * random.nextLong(words);
                int old = buffer.getInt(at);
                buffer.setInt(at, random.nextInt());
                LockSupport.parkNanos(random.nextInt(3) * 10_000L);
                buffer.setInt(at, old);
            }
        }

        private static void close(List<AutoCloseable> owned) {
            while (!owned.isEmpty()) {
                try {
                    owned.removeLast().close();
                } catch (Exception failure) {
                    throw new AssertionError(failure);
                }
            }
        }
    }
}
