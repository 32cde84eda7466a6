package dev.gatun.dataset;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** One name of a path, in which {@code *}, {@code ?} and {@code [a-z]} are wildcards. */
final class Glob {
    static final Glob ANY_FOLDERS = new Glob("**");
    static final Glob ANY_NAME = new Glob("*");

    private final String text;
    private final Pattern pattern;

    Glob(String text) {
        this.text = text;
        // The first match after each star is as good as any, so nothing backtracks.
        StringBuilder regex = new StringBuilder("(?:");
        Matcher part = Pattern.compile("(?s)\\[([!^]?)([^]]+)]|.").matcher(text);
        while (part.find()) {
            String members = part.group(2);
            if (members != null) {
                regex.append(part.group(1).isEmpty() ? "[" : "[^")
                        .append(members.replaceAll("[\\\\\\[&^]", "\\\\$0"))
                        .append(']');
            } else {
                regex.append(
                        switch (part.group()) {
                            case "*" -> ")(?>.*?";
                            case "?" -> ".";
                            default -> Pattern.quote(part.group());
                        });
            }
        }
        try {
            this.pattern = Pattern.compile(regex + "\\z)", Pattern.DOTALL);
        } catch (PatternSyntaxException failure) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "not a valid pattern: " + text, failure);
        }
    }

    static boolean hasWildcard(String text) {
        return text.contains("*") || text.contains("?") || text.contains("[");
    }

    boolean isAnyFolders() {
        return text.equals("**");
    }

    /** A hidden name matches only a pattern that starts as it does. */
    boolean matches(String name) {
        // As in Spark, the folder of a partition column whose name starts with an underscore is not hidden.
        boolean hidden = name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
        return (!hidden || text.charAt(0) == name.charAt(0))
                && pattern.matcher(name).matches();
    }
}
