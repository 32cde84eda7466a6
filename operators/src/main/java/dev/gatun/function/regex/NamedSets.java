package dev.gatun.function.regex;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The classes of characters that have names. Each method gives null for an unknown one. */
final class NamedSets {
    /** In the order of {@link Character#getType}. Unassigned code points are in none. */
    private static final List<String> CATEGORIES =
            List.of("-- Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf -- Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf"
                    .split(" ", -1));

    private static final Map<Object, CharSet> UNICODE = new ConcurrentHashMap<>();

    private NamedSets() {}

    /** As in {@code \d}. */
    static @Nullable CharSet perl(int letter) {
        return switch (letter) {
            case 'd', 'D' -> posix("digit");
            case 's', 'S' -> CharSet.ofRanges("\t\n\f\r  ");
            case 'w', 'W' -> CharSet.WORD;
            default -> null;
        };
    }

    /** As in {@code [:alpha:]}. */
    static @Nullable CharSet posix(String name) {
        String ranges = switch (name) {
            case "alnum" -> "09AZaz";
            case "alpha" -> "AZaz";
            case "ascii" -> "\0\177";
            case "blank" -> "\t\t  ";
            case "cntrl" -> "\0\37\177\177";
            case "digit" -> "09";
            case "graph" -> "!~";
            case "lower" -> "az";
            case "print" -> " ~";
            case "punct" -> "!/:@[`{~";
            case "space" -> "\t\r  ";
            case "upper" -> "AZ";
            case "word" -> "09AZ__az";
            case "xdigit" -> "09AFaf";
            default -> null;
        };
        return ranges == null ? null : CharSet.ofRanges(ranges);
    }

    /** As in <code>\p{Lu}</code> or <code>\p{Greek}</code>. */
    static @Nullable CharSet unicode(String name) {
        if (name.equals("Any")) {
            return CharSet.ALL;
        }
        if (name.matches("[A-Z].?") && CATEGORIES.stream().anyMatch(category -> category.startsWith(name))) {
            return collect(name, each -> CATEGORIES.get(Character.getType(each)).startsWith(name));
        }
        try {
            Character.UnicodeScript script = Character.UnicodeScript.forName(name);
            return collect(script, each -> Character.isDefined(each) && Character.UnicodeScript.of(each) == script);
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    private static CharSet collect(Object key, IntPredicate isMember) {
        return UNICODE.computeIfAbsent(key, _ -> {
            BitSet members = new BitSet();
            IntStream.rangeClosed(0, Character.MAX_CODE_POINT).filter(isMember).forEach(members::set);
            return CharSet.of(members);
        });
    }
}
