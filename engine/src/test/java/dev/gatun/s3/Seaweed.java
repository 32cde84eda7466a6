package dev.gatun.s3;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** SeaweedFS's S3 server on loopback. It is set up to take requests without a signature. */
final class Seaweed implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private final Process process;
    private final int port;

    /** It makes these beside its gRPC ports, and leaves them when it is killed. */
    private final List<Path> sockets = new ArrayList<>();

    private final HttpClient http = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    Seaweed(Path program, Path data) throws IOException {
        Path users = Files.writeString(data.resolve("users.json"), """
                {"identities": [{"name": "anonymous", "actions": ["Admin", "Read", "Write", "List"]}]}
                """);
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "server",
                "-s3",
                "-dir=" + data,
                "-ip=" + HOST,
                "-ip.bind=" + HOST,
                "-s3.ip.bind=" + HOST,
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=100",
                "-volume.minFreeSpace=0",
                "-s3.port.iceberg=0",
                "-s3.config=" + users,
                "-filer.localSocket=" + data.resolve("filer.sock"),
                "-s3.localSocket=" + data.resolve("s3.sock")));
        List<ServerSocket> reserved = new ArrayList<>();
        for (String service : List.of("master", "volume", "filer", "s3")) {
            for (String kind : List.of("port.grpc", "port")) {
                reserved.add(new ServerSocket(0, 1, InetAddress.ofLiteral(HOST)));
                command.add(
                        "-" + service + "." + kind + "=" + reserved.getLast().getLocalPort());
                sockets.add(Path.of("/tmp/seaweedfs-" + service + "-grpc-"
                        + reserved.getLast().getLocalPort() + ".sock"));
            }
        }
        this.port = reserved.getLast().getLocalPort();
        for (ServerSocket socket : reserved) {
            socket.close();
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(data.toFile())
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("log").toFile());
        // It would take the AWS keys of whoever runs the tests as a user of its own.
        builder.environment().clear();
        this.process = builder.start();
    }

    static Optional<Path> find() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, "weed"))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Waits for the server to start. */
    void createBucket(String name) throws InterruptedException {
        for (String path : List.of(name, name + "/_ready")) {
            while (!tryPut("/" + path, path.equals(name) ? new byte[0] : new byte[1])) {
                assertThat(process.isAlive()).as("the server runs").isTrue();
                Thread.sleep(200);
            }
        }
    }

    boolean tryPut(String path, byte[] content) throws InterruptedException {
        try {
            return send(request(path).PUT(HttpRequest.BodyPublishers.ofByteArray(content)))
                            .statusCode()
                    == 200;
        } catch (IOException _) {
            return false;
        }
    }

    HttpRequest.Builder request(String pathAndQuery) {
        return HttpRequest.newBuilder(URI.create("http://" + HOST + ":" + port + pathAndQuery));
    }

    HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    @Override
    public void close() {
        http.shutdownNow();
        process.destroyForcibly().onExit().join();
        sockets.forEach(socket -> socket.toFile().delete());
    }
}
