package dev.gatun.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Goes through the rows of a block, and puts the line in front of any error. */
final class RowParser implements AutoCloseable {
    @FunctionalInterface
    interface Visitor {
        /** Takes the parser from a row's first token to its last. */
        void visit(JsonParser parser, int row) throws IOException;
    }

    static final Visitor SKIP = (parser, _) -> parser.skipChildren();

    static final JsonFactory JACKSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Jackson's advice to programmers, and its positions within the block. */
    private static final Pattern ASIDES = Pattern.compile(
            " \\((start marker at|for \\w+ starting at|not recognized as one since) .*|: enable `.*| \\(consider enabling .*|, from `[^`]*`");

    private final JsonFile file;
    private final Block block;
    private final JsonParser parser;

    RowParser(JsonFile file, Block block) throws IOException {
        this.file = file;
        this.block = block;
        checkEncoding();
        this.parser = JACKSON.createParser(block.bytes(), 0, block.length());
    }

    /** Visits up to {@code most} more rows, numbered from 0, and gives how many there were. */
    int read(int most, Visitor visitor) throws IOException {
        int rows = 0;
        long rowStart = -1;
        try {
            for (; rows < most && parser.nextToken() != null; rows++) {
                rowStart = tokenStart();
                visitor.visit(parser, rows);
                rowStart = -1;
            }
            return rows;
        } catch (JsonProcessingException failure) {
            boolean isLimit = failure instanceof StreamConstraintsException;
            String reason = ASIDES.matcher(failure.getOriginalMessage()).replaceAll("");
            long at = Math.clamp(parser.currentLocation().getByteOffset() - 1, 0, block.length());
            throw isLimit
                    ? error(ErrorCode.LIMIT_EXCEEDED, rowStart, at, reason)
                    : error(ErrorCode.INVALID_DATA, rowStart, at, "invalid JSON: " + reason);
        } catch (GatunException failure) {
            if (failure.code() == ErrorCode.OUT_OF_MEMORY) {
                throw failure;
            }
            throw error(failure.code(), rowStart, tokenStart(), String.valueOf(failure.getMessage()));
        }
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private long tokenStart() {
        return parser.currentTokenLocation().getByteOffset();
    }

    private GatunException error(ErrorCode code, long rowStart, long at, String message) {
        return file.error(code, block.offset() + (rowStart < 0 ? at : rowStart), block.offset() + at, message);
    }

    /** Jackson lets overlong forms through, and does not look at the strings that it skips. */
    private void checkEncoding() {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer bytes = ByteBuffer.wrap(block.bytes(), 0, block.length());
        CharBuffer characters = CharBuffer.allocate(4096);
        CoderResult result = CoderResult.OVERFLOW;
        while (result.isOverflow()) {
            result = decoder.decode(bytes, characters.clear(), true);
        }
        if (result.isError()) {
            throw error(
                    ErrorCode.INVALID_DATA,
                    -1,
                    bytes.position(),
                    "the byte 0x%02X is not valid UTF-8, which JSON must be. Save the file as UTF-8"
                            .formatted(bytes.get()));
        }
    }
}
