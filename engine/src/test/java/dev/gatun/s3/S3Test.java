package dev.gatun.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.s3.FaultyProxy.Fault;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.nio.spi.s3.S3FileSystem;
import software.amazon.nio.spi.s3.config.S3NioSpiConfiguration;

/** The AWS NIO provider, against a server on loopback. */
class S3Test {
    private static final int ROWS = 500_000;
    private static final String SUM = "SELECT sum(n)::BIGINT FROM 's3://bucket/big.arrow'";
    private static final long TOTAL = (long) ROWS * (ROWS - 1) / 2;

    private static Seaweed server;
    private static FaultyProxy proxy;

    private final Gatun db = Gatun.builder().threads(2).open();

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        assumeTrue(
                Seaweed.find().isPresent(),
                "S3 is not tested: SeaweedFS's weed is not on the PATH. .ci/run installs it");
        server = new Seaweed(Seaweed.find().orElseThrow(), data);
        proxy = new FaultyProxy(server);
        System.setProperty("aws.disableEc2Metadata", "true");
        System.setProperty("aws.configFile", data.resolve("none").toString());
        System.setProperty("aws.sharedCredentialsFile", data.resolve("none").toString());
        System.setProperty("aws.endpointUrl", "http://" + proxy.endpoint());
        S3NioSpiConfiguration settings = ((S3FileSystem)
                        Path.of(URI.create("s3://bucket/")).getFileSystem())
                .getConfiguration()
                .withEndpoint(proxy.endpoint())
                .withEndpointProtocol("http")
                .withForcePathStyle(true)
                .withRegion("us-east-1")
                .withCredentials("dummy", "dummy")
                .withMaxFragmentSize(256 << 10)
                .withMaxFragmentNumber(2);
        assertThat(settings.endpointUri()).hasHost(Seaweed.HOST);
        server.createBucket("bucket");
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            proxy.close();
            server.close();
        }
    }

    @BeforeEach
    void upload() throws InterruptedException {
        proxy.follow(_ -> Fault.NONE);
        assertThat(server.tryPut("/bucket/big.arrow", numbers(1))).isTrue();
    }

    @AfterEach
    void nothingLeaks() {
        db.close();
        assertThat(db.memoryUsed()).isZero();
    }

    @Test
    void writesAndReadsFilesAndPartitions() {
        db.sql("COPY (SELECT 1 AS n) TO 's3://bucket/a b/one.arrow'");
        assertThat(longs("FROM 's3://bucket/a b/o?e.arrow'")).containsExactly(1L);
        assertThat(longs("SELECT count(*) FROM 's3://bucket/b*.arrow'")).containsExactly((long) ROWS);
        db.sql("COPY (FROM 's3://bucket/big.arrow') TO 's3://bucket/big.parquet' (ROW_GROUP_SIZE 50000)");
        assertThat(longs(SUM.replace("arrow", "parquet"))).containsExactly(TOTAL);

        String copy =
                "COPY (SELECT n, 'k ' || n % 3 AS k FROM range(6) AS t(n)) TO 's3://bucket/parts' (FORMAT arrow, PARTITION_BY k";
        db.sql(copy + ")");
        assertThatThrownBy(() -> db.sql(copy + ")")).hasMessageContaining("not empty");
        db.sql(copy + ", OVERWRITE)");
        assertThat(longs("SELECT n FROM 's3://bucket/parts'")).containsExactly(0L, 3L, 1L, 4L, 2L, 5L);
        assertThat(longs("SELECT n FROM 's3://bucket/parts/**/*.arrow' WHERE k = 'k 1'"))
                .containsExactly(1L, 4L);
        assertThatThrownBy(() -> db.sql("FROM 's3://bucket/absent.arrow'"))
                .hasMessageContaining("absent.arrow: no such file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"THROTTLE", "CUT"})
    void faultsGiveTheRightRowsOrAnError(Fault fault) {
        proxy.follow(read -> read % 7 == 3 ? fault : Fault.NONE);
        try {
            assertThat(longs(SUM)).containsExactly(TOTAL);
        } catch (GatunException failure) {
            assertThat(failure.code()).isEqualTo(ErrorCode.IO);
        }
        assertThat(proxy.reads()).isGreaterThan(3);

        proxy.follow(_ -> fault);
        assertThatThrownBy(() -> longs(SUM)).hasMessageContaining("big.arrow");
        proxy.follow(_ -> Fault.NONE);
        assertThat(longs(SUM)).containsExactly(TOTAL);
    }

    @Test
    void anObjectReplacedDuringAScanIsAnError() {
        assertThat(longs(SUM)).containsExactly(TOTAL);
        byte[] negated = numbers(-1);
        proxy.follow(read -> read != 8 || server.tryPut("/bucket/big.arrow", negated) ? Fault.NONE : Fault.CUT);

        assertThatThrownBy(() -> longs(SUM)).hasMessageContaining("big.arrow");
        assertThat(longs(SUM)).containsExactly(-TOTAL);
    }

    @Test
    void aStalledReadHoldsNoWorkerAndGivesWayToATimeout() throws Exception {
        CountDownLatch stalled = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        try (Gatun timed =
                Gatun.builder().threads(2).timeout(Duration.ofSeconds(3)).open()) {
            DataFrame sum = timed.sql(SUM);
            proxy.follow(_ -> {
                stalled.countDown();
                resume.await();
                return Fault.NONE;
            });
            CompletableFuture<Long> waiting = CompletableFuture.supplyAsync(sum::execute);
            stalled.await();

            assertThat(Thread.getAllStackTraces().values())
                    .noneMatch(stack -> Arrays.toString(stack).contains("RangeReader"));
            assertThatThrownBy(waiting::join).hasMessageContaining("timeout");
        } finally {
            resume.countDown();
        }
    }

    private byte[] numbers(int factor) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        db.sql("SELECT n * ? AS n FROM range(?) AS t(n)", factor, ROWS).write(out, "arrow", Map.of());
        return out.toByteArray();
    }

    private List<Long> longs(String query) {
        return db.sql(query).toList(Long.class);
    }
}
