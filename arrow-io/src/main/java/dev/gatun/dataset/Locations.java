package dev.gatun.dataset;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.InputFile;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what a user writes into a path: a local one, or a URI of any installed NIO provider. */
public final class Locations {
    private static final Pattern URI_START = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+)://([^/]*)/?(.*)");
    private static final Pattern IN_ARCHIVE = Pattern.compile("(jar:.*!/)(.*)");

    private Locations() {}

    public static Path path(String text) {
        Matcher uri = URI_START.matcher(text);
        Matcher archive = IN_ARCHIVE.matcher(text);
        try {
            if (text.isEmpty()) {
                throw new IllegalArgumentException("it is empty");
            }
            // What follows the root is no URI syntax: it may hold spaces and the characters of a pattern.
            if (archive.matches()) {
                return Path.of(new URI(archive.group(1))).resolve(archive.group(2));
            }
            if (!uri.matches()) {
                return Path.of(text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text);
            }
            Path root = Path.of(new URI(uri.group(1) + "://" + uri.group(2) + "/"));
            return uri.group(3).isEmpty() ? root : root.resolve(uri.group(3));
        } catch (FileSystemNotFoundException | ProviderNotFoundException failure) {
            String advice = text.startsWith("s3:")
                    ? "put software.amazon.nio.s3:aws-java-nio-spi-for-s3 on the class path"
                    : "no installed NIO provider has that file system open";
            throw new GatunException(ErrorCode.UNSUPPORTED, "cannot reach " + text + ": " + advice, failure);
        } catch (IllegalArgumentException | URISyntaxException failure) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "not a valid path: " + failure.getMessage(), failure);
        }
    }

    /** Null at the top. The AWS provider's own parents are relative, and it throws at the last of them. */
    static @Nullable Path parent(Path path) {
        if (InputFile.isLocal(path)) {
            return path.getParent();
        }
        Path parent = path.toAbsolutePath().getParent();
        return parent == null ? null : parent.toAbsolutePath();
    }

    /** The last name in a path, without the slash that some providers keep after a folder's. */
    public static String fileName(Path path) {
        return path.getFileName() == null ? "" : path.getFileName().toString().replace("/", "");
    }
}
