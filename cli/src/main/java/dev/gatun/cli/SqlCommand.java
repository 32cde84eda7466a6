package dev.gatun.cli;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.ScriptStatement;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatun sql}: runs the statements of a script in turn, and prints their results. */
@Command(name = "sql", description = "Run SQL statements, separated by semicolons.", sortOptions = false)
final class SqlCommand implements Callable<Integer> {
    /** What a shell reports for a program that SIGPIPE ended. */
    static final int CLOSED_PIPE = 141;

    private static final int MAX_SCRIPT_BYTES = 256 << 20;

    @Parameters(paramLabel = "SQL", hideParamSyntax = true, description = "The statements. Default: read stdin.")
    List<String> operands = new ArrayList<>();

    @Option(names = "-f", paramLabel = "FILE", description = "Read the statements from a file.")
    @Nullable
    Path file;

    @Mixin
    EngineOptions engine = new EngineOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), csv, spreadsheet, json, arrow or none.")
    Format format = Format.TABLE;

    @Option(names = "--timing", description = "Print each statement's time on stderr.")
    boolean timing;

    @Option(names = "--keep-going", description = "After a failure, go on to the next statement.")
    boolean keepGoing;

    private final InputStream in;
    private final Stdout out;
    private final PrintWriter errors;
    private volatile boolean signalled;

    SqlCommand(InputStream in, OutputStream out, PrintWriter errors) {
        this.in = in;
        this.out = new Stdout(out);
        this.errors = errors;
    }

    @Override
    public Integer call() {
        checkOperands();
        try (Gatun db = engine.open(errors)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(db)));
            engine.registerTables(db);
            return run(db, operands.isEmpty() ? readScript() : operands.getFirst());
        }
    }

    /** Closing the engine removes the temporary file of a COPY that Ctrl-C stops. */
    private void stop(Gatun db) {
        signalled = true;
        db.close();
    }

    private int run(Gatun db, String script) {
        int exitCode = 0;
        for (ScriptStatement statement : db.script(script)) {
            long start = System.nanoTime();
            try {
                print(statement.run());
            } catch (IOException | RuntimeException | VirtualMachineError failure) {
                IOException writeFailure = out.failure();
                if (writeFailure != null) {
                    return out.isClosedPipe()
                            ? CLOSED_PIPE
                            : Main.report("cannot write the output: " + writeFailure.getMessage(), errors);
                }
                if (signalled) {
                    return Main.FAILURE;
                }
                exitCode = Main.report(GatunException.from(failure).getMessage(), errors);
                if (!keepGoing) {
                    break;
                }
                continue;
            }
            if (timing) {
                errors.printf(Locale.ROOT, "Time: %.2f ms%n", (System.nanoTime() - start) / 1e6);
            }
        }
        return exitCode;
    }

    private void print(DataFrame result) throws IOException {
        Schema schema = result.schema();
        if (schema.size() == 0) {
            return;
        }
        switch (format) {
            case TABLE -> print(result, new TablePrinter(schema, out));
            case CSV -> result.write(out, "csv", Map.of());
            case SPREADSHEET -> result.write(out, "spreadsheet", Map.of());
            case JSON -> result.write(out, "json", Map.of("array", true, "quote_nonfinite", true));
            case ARROW -> result.writeArrowStream(out);
            case NONE -> result.execute();
        }
        out.flush();
    }

    private void print(DataFrame result, TablePrinter printer) throws IOException {
        try (RowCursor row = result.textCursor()) {
            while (row.next()) {
                printer.row(row);
            }
            printer.end();
        } finally {
            out.flush();
        }
    }

    private void checkOperands() {
        for (String operand : operands) {
            if (operand.matches("-\\S*")) {
                throw EngineOptions.invalid("Unknown option: '" + operand + "'. See --help.");
            }
        }
        if (operands.size() > 1) {
            throw EngineOptions.invalid("the SQL must be one argument, not " + operands.size() + ": put it in quotes");
        }
        if (!operands.isEmpty() && file != null) {
            throw EngineOptions.invalid("give either SQL or -f FILE, not both");
        }
    }

    private String readScript() {
        try (InputStream source = file == null ? in : Files.newInputStream(file)) {
            byte[] bytes = source.readNBytes(MAX_SCRIPT_BYTES + 1);
            if (bytes.length > MAX_SCRIPT_BYTES) {
                throw new IOException("a script may have at most " + (MAX_SCRIPT_BYTES >> 20) + " MiB");
            }
            String script = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return script.startsWith("\uFEFF") ? script.substring(1) : script;
        } catch (IOException failure) {
            String cause = switch (failure) {
                case NoSuchFileException _ -> "no such file";
                case AccessDeniedException _ -> "permission denied";
                case CharacterCodingException _ -> "it is not UTF-8 text";
                default -> failure.getMessage();
            };
            throw new GatunException(ErrorCode.IO, "cannot read " + (file == null ? "stdin" : file) + ": " + cause);
        }
    }

    enum Format {
        TABLE,
        CSV,
        SPREADSHEET,
        JSON,
        ARROW,
        NONE
    }
}
