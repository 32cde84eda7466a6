package dev.gatun.function.regex;

import dev.gatun.function.text.Cutting;
import dev.gatun.function.text.Utf8;
import dev.gatun.memory.Scratch;

/** The functions that take a regular expression and give several parts of the text. */
public final class RegexCuts {
    private RegexCuts() {}

    /** The text between matches. An empty match at the start of a piece makes it one character long. */
    public record Between(RegexOptions options) implements Cutting.Method {
        @Override
        public Cutting.Cutter create(Scratch lasting) {
            Searcher searcher = options.create(lasting);
            return (text, length, pattern, patternLength, pieces) -> {
                searcher.begin(pattern, patternLength, length);
                long end = text + length;
                long at = text;
                while (at < end && searcher.find(text, end, at)) {
                    boolean stuck = searcher.end(0) == at;
                    long pieceEnd = stuck ? Utf8.next(at, end) : searcher.start(0);
                    if (stuck && pieceEnd == end) {
                        break;
                    }
                    pieces.add(at, pieceEnd);
                    at = stuck ? pieceEnd : searcher.end(0);
                }
                pieces.add(at, end);
            };
        }
    }

    /** Of every match, the groups from {@code first} to {@code last}. */
    public record EveryMatch(RegexOptions options, int first, int last) implements Cutting.Method {
        @Override
        public Cutting.Cutter create(Scratch lasting) {
            Searcher searcher = options.create(lasting);
            return (text, length, pattern, patternLength, pieces) -> {
                searcher.begin(pattern, patternLength, length);
                long end = text + length;
                for (long at = text; first >= 0 && at <= end && searcher.find(text, end, at); ) {
                    Regexes.checkGroup(last, searcher.groups());
                    for (int group = first; group <= last; group++) {
                        if (searcher.start(group) == Searcher.UNSET) {
                            pieces.addNull();
                        } else {
                            pieces.add(searcher.start(group), searcher.end(group));
                        }
                    }
                    at = searcher.length(0) == 0 ? Utf8.next(searcher.end(0), end) : searcher.end(0);
                }
            };
        }
    }

    /** The first {@code count} groups of the first match, which the pattern is known to have. */
    public record FirstMatch(RegexOptions options, int count) implements Cutting.Method {
        @Override
        public Cutting.Cutter create(Scratch lasting) {
            Searcher searcher = options.create(lasting);
            return (text, length, pattern, patternLength, pieces) -> {
                boolean found = Regexes.matches(searcher, text, length, pattern, patternLength);
                for (int group = 1; group <= count; group++) {
                    boolean set = found && searcher.start(group) != Searcher.UNSET;
                    pieces.add(set ? searcher.start(group) : text, set ? searcher.end(group) : text);
                }
            };
        }
    }
}
