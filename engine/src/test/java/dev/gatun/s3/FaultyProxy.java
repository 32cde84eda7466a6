package dev.gatun.s3;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes requests on to the server, without their signatures, and lets a test spoil the reads of objects. */
final class FaultyProxy implements AutoCloseable {
    enum Fault {
        NONE,
        /** Answers 503 SlowDown. */
        THROTTLE,
        /** Hangs up halfway through the body. */
        CUT
    }

    @FunctionalInterface
    interface Plan {
        /** @param read how many reads came before this one */
        Fault faultOf(int read) throws InterruptedException;
    }

    private static final Pattern NOT_PASSED = Pattern.compile("(?i)host|connection|expect|authorization"
            + "|content-length|.*-encoding|x-amz-(content-sha256|decoded-.*|trailer|sdk-.*)");

    private final Seaweed origin;
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Seaweed.HOST), 0), 0);
    private final AtomicInteger reads = new AtomicInteger();
    private volatile Plan plan = _ -> Fault.NONE;

    FaultyProxy(Seaweed origin) throws IOException {
        this.origin = origin;
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", exchange -> {
            try (exchange) {
                pass(exchange);
            } catch (InterruptedException stopped) {
                throw new IOException(stopped);
            }
        });
        server.start();
    }

    String endpoint() {
        return Seaweed.HOST + ":" + server.getAddress().getPort();
    }

    void follow(Plan newPlan) {
        reads.set(0);
        plan = newPlan;
    }

    int reads() {
        return reads.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    /** Without the SDK's framing in chunks, which only a signed request may have. */
    private static byte[] body(HttpExchange exchange) throws IOException {
        byte[] bytes = exchange.getRequestBody().readAllBytes();
        if (!exchange.getRequestHeaders().containsKey("x-amz-decoded-content-length")) {
            return bytes;
        }
        Matcher header =
                Pattern.compile("(\\p{XDigit}+)[^\r]*\r\n").matcher(new String(bytes, StandardCharsets.ISO_8859_1));
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (int at = 0; header.find(at) && Integer.parseInt(header.group(1), 16) > 0; ) {
            int length = Integer.parseInt(header.group(1), 16);
            plain.write(bytes, header.end(), length);
            at = header.end() + length;
        }
        return plain.toByteArray();
    }

    private void pass(HttpExchange exchange) throws IOException, InterruptedException {
        String method = exchange.getRequestMethod();
        boolean isRead = method.equals("GET") && exchange.getRequestHeaders().containsKey("Range");
        Fault fault = isRead ? plan.faultOf(reads.getAndIncrement()) : Fault.NONE;
        if (fault == Fault.THROTTLE) {
            byte[] error = "<Error><Code>SlowDown</Code></Error>".getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(503, error.length);
            exchange.getResponseBody().write(error);
            return;
        }
        HttpRequest.Builder request = origin.request(exchange.getRequestURI().toString())
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body(exchange)));
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (!NOT_PASSED.matcher(name).matches()) {
                request.header(name, values.getFirst());
            }
        });
        HttpResponse<byte[]> response = origin.send(request);
        response.headers().map().forEach(exchange.getResponseHeaders()::put);
        exchange.getResponseHeaders().remove("Transfer-Encoding");
        byte[] body = response.body();
        exchange.sendResponseHeaders(response.statusCode(), body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body, 0, fault == Fault.CUT ? body.length / 2 : body.length);
            exchange.getResponseBody().flush();
        }
    }
}
