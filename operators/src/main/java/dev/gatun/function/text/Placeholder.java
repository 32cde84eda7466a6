package dev.gatun.function.text;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One place in a template of {@code format} or {@code printf}, with the text that comes before it.
 *
 * @param argument counted from 0; {@link #NONE} for the text at the template's end
 * @param align {@code <}, {@code >}, {@code ^}, or {@code =} for padding after the sign
 * @param sign what stands before a number that is not negative
 * @param precision {@link #NONE} if it is not given. Each of the chars is then 0
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
record Placeholder(
        byte[] before,
        int argument,
        byte[] fill,
        char align,
        char sign,
        boolean alternate,
        int width,
        char grouping,
        int precision,
        char type) {
    static final int NONE = -1;

    private static final Pattern BRACES = Pattern.compile(
            "\\{(?<index>\\d{1,9})?(:((?<fill>[^{}])?(?<align>[<>^=]))?(?<flags>[-+ ]?#?0?)(?<width>\\d{1,9})?"
                    + "(?<grouping>[,_])?(\\.(?<precision>\\d{1,9}))?(?<type>[a-zA-Z])?)?}");
    private static final Pattern PERCENT = Pattern.compile(
            "%((?<index>[1-9]\\d{0,8})\\$)?(?<flags>[-+ #0,_']*+)(?<width>\\d{1,9})?(\\.(?<precision>\\d{0,9}))?"
                    + "(hh|ll|[hljztL])?(?<type>[a-zA-Z])");

    static List<Placeholder> parse(String template, boolean printf) {
        List<Placeholder> all = new ArrayList<>();
        Matcher matcher = (printf ? PERCENT : BRACES).matcher(template);
        StringBuilder before = new StringBuilder();
        int unnumbered = 0;
        for (int at = 0; at < template.length(); ) {
            char next = template.charAt(at);
            boolean special = printf ? next == '%' : next == '{' || next == '}';
            if (!special || (at + 1 < template.length() && template.charAt(at + 1) == next)) {
                before.append(next);
                at += special ? 2 : 1;
                continue;
            }
            if (!matcher.region(at, template.length()).lookingAt()) {
                throw invalid("cannot read the placeholder at " + Utf8.shown(template.substring(at)));
            }
            String index = matcher.group("index");
            int argument = index == null ? unnumbered++ : Integer.parseInt(index) - (printf ? 1 : 0);
            all.add(read(matcher, printf, bytes(before.toString()), argument));
            if (unnumbered != 0 && unnumbered != all.size()) {
                throw invalid("a template must number all of its placeholders, or none");
            }
            before.setLength(0);
            at = matcher.end();
        }
        all.add(new Placeholder(bytes(before.toString()), NONE, bytes(""), '\0', '\0', false, 0, '\0', NONE, '\0'));
        return all;
    }

    private static Placeholder read(Matcher found, boolean printf, byte[] before, int argument) {
        String flags = group(found, "flags", "");
        char align = printf
                ? (flags.contains("-") ? '<' : '>')
                : group(found, "align", "\0").charAt(0);
        String fill = printf ? " " : group(found, "fill", " ");
        char type = group(found, "type", "\0").charAt(0);
        if (flags.contains("0") && !(printf && (type == 's' || type == 'c'))) {
            align = '=';
            fill = "0";
        }
        char grouping = firstOf(",_'", printf ? flags : group(found, "grouping", ""));
        String precision = group(found, "precision", "-1");
        if (precision.isEmpty() && (type == 'd' || type == 'i')) {
            grouping = '.';
            precision = "-1";
        }
        return new Placeholder(
                before,
                argument,
                bytes(fill),
                align,
                firstOf("+ ", flags),
                flags.contains("#"),
                Integer.parseInt(group(found, "width", "0")),
                grouping,
                precision.isEmpty() ? 0 : Integer.parseInt(precision),
                type);
    }

    private static char firstOf(String wanted, String flags) {
        return (char) wanted.chars()
                .filter(each -> flags.indexOf(each) >= 0)
                .findFirst()
                .orElse(0);
    }

    private static String group(Matcher found, String name, String otherwise) {
        return Objects.requireNonNullElse(found.group(name), otherwise);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    static GatunException invalid(String reason) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, reason);
    }
}
