package dev.gatun.cli;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text as a terminal shows it. */
final class Terminal {
    private static final int EMOJI_SELECTOR = 0xFE0F;

    private Terminal() {}

    /** Spells out the characters that would move the cursor, reorder the line or command the terminal. */
    static String escape(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(character)
                            || within(character, 0x2028, 0x202E)
                            || within(character, 0x2066, 0x2069)) {
                        shown.append("\\u").append(HexFormat.of().toHexDigits(character));
                    } else {
                        shown.append(character);
                    }
                }
            }
        }
        return shown.toString();
    }

    /** The columns that escaped text takes: one per grapheme, and two for emoji and East Asian wide characters. */
    static int width(String text) {
        if (isLatin(text)) {
            return text.length();
        }
        int width = 0;
        for (Matcher grapheme = Graphemes.ONE.matcher(text); grapheme.find(); ) {
            int first = text.codePointAt(grapheme.start());
            int kind = Character.getType(first);
            if (isWide(first) || (Character.isEmoji(first) && grapheme.group().indexOf(EMOJI_SELECTOR) > 0)) {
                width += 2;
            } else if (kind != Character.FORMAT && kind != Character.NON_SPACING_MARK) {
                width++;
            }
        }
        return width;
    }

    private static boolean isLatin(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) >= 0x300) {
                return false;
            }
        }
        return true;
    }

    /** Unicode's East Asian Width classes W and F, which the JDK does not expose, by block. */
    private static boolean isWide(int character) {
        return Character.isEmojiPresentation(character)
                || within(character, 0x1100, 0x115F)
                || within(character, 0x2E80, 0xA4CF)
                || within(character, 0xA960, 0xA97F)
                || within(character, 0xAC00, 0xD7A3)
                || within(character, 0xF900, 0xFAFF)
                || within(character, 0xFE10, 0xFE19)
                || within(character, 0xFE30, 0xFE6F)
                || within(character, 0xFF01, 0xFF60)
                || within(character, 0xFFE0, 0xFFE6)
                || within(character, 0x16FE0, 0x1B2FF)
                || within(character, 0x1F200, 0x1F2FF)
                || within(character, 0x20000, 0x3FFFD);
    }

    private static boolean within(int character, int first, int last) {
        return character >= first && character <= last;
    }

    private static final class Graphemes {
        static final Pattern ONE = Pattern.compile("\\X");
    }
}
