package dev.gatun.cli;

import dev.gatun.error.GatunException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. Only results and requested help go to stdout. */
@Command(name = "gatun", description = "A parallel, columnar query engine for Arrow data.")
public final class Main {
    static final int FAILURE = 1;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        // Not System.out, which hides a failed write and encodes by the locale.
        System.exit(run(
                arguments,
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err)));
    }

    /** Runs the command and returns its exit code. */
    static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
        PrintWriter errors = new PrintWriter(err, true, StandardCharsets.UTF_8);
        return new CommandLine(new Main())
                .addSubcommand(new SqlCommand(in, out, errors))
                .setOut(new PrintWriter(out, true, StandardCharsets.UTF_8))
                .setErr(errors)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                // SQL may open with a -- comment.
                .setUnmatchedOptionsArePositionalParams(true)
                .setParameterExceptionHandler((failure, _) -> report(failure.getMessage() + ". See --help.", errors))
                .setExecutionExceptionHandler(
                        (failure, _, _) -> report(GatunException.from(failure).getMessage(), errors))
                .execute(arguments);
    }

    static int report(@Nullable String cause, PrintWriter errors) {
        errors.println("Error: " + cause);
        return FAILURE;
    }
}
