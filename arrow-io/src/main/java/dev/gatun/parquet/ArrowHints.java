package dev.gatun.parquet;

import dev.gatun.arrow.IpcWriter;
import dev.gatun.arrow.ipc.IpcSchema;
import dev.gatun.type.DurationType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Message;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/** What Parquet's types cannot say, durations and the labels of time zones, kept in the footer as Arrow's writers do. */
public final class ArrowHints {
    private static final String KEY = "ARROW:schema";
    /** A continuation marker and a length come before the message. */
    private static final int PREFIX_BYTES = 8;

    /** For each leaf of the file; empty if there are no hints. */
    private final List<Type> leaves;

    private ArrowHints(List<Type> leaves) {
        this.leaves = leaves;
    }

    /** Hints that are corrupt or do not match the file are ignored: its values do not depend on them. */
    public static ArrowHints read(FileMetaData metadata) {
        long count = metadata.schema.stream()
                .skip(1)
                .filter(element -> element.num_children == 0)
                .count();
        return new ArrowHints(Objects.requireNonNullElse(metadata.key_value_metadata, List.<KeyValue>of()).stream()
                .filter(entry -> entry.key.equals(KEY) && entry.isSetValue())
                .findFirst()
                .map(entry -> parse(entry.value))
                .filter(types -> types.size() == count)
                .orElse(List.of()));
    }

    /** The footer's entry for {@code schema}, if it needs one. */
    public static Optional<KeyValue> write(Schema schema) {
        if (schema.types().stream().flatMap(ArrowHints::leaves).noneMatch(ArrowHints::needsHint)) {
            return Optional.empty();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (IpcWriter writer = IpcWriter.stream(Channels.newChannel(bytes), schema)) {
            writer.finish();
        }
        return Optional.of(new KeyValue(KEY).setValue(Base64.getEncoder().encodeToString(bytes.toByteArray())));
    }

    /** The type of the leaf with that index, whose own annotations say {@code stored}. */
    public LeafType refine(int leaf, LeafType stored) {
        Type meant = switch (leaf < leaves.size() ? leaves.get(leaf) : stored.type()) {
            case DurationType duration when stored.type() == PrimitiveType.BIGINT -> duration;
            case TimestampType hint
            when hint.isInstant() && stored.type() instanceof TimestampType own && own.isInstant() ->
                new TimestampType(own.resolution(), hint.zone());
            default -> stored.type();
        };
        return new LeafType(meant, stored.form(), stored.width());
    }

    private static List<Type> parse(String base64) {
        try {
            ByteBuffer bytes =
                    ByteBuffer.wrap(Base64.getDecoder().decode(base64)).position(PREFIX_BYTES);
            org.apache.arrow.flatbuf.Schema schema = new org.apache.arrow.flatbuf.Schema();
            Message.getRootAsMessage(bytes.slice()).header(schema);
            return IpcSchema.read(schema).fields().stream()
                    .flatMap(field -> leaves(field.encoding().type()))
                    .toList();
        } catch (RuntimeException _) {
            return List.of();
        }
    }

    private static Stream<Type> leaves(Type type) {
        return type instanceof NestedType nested
                ? nested.parts().stream().flatMap(ArrowHints::leaves)
                : Stream.of(type);
    }

    private static boolean needsHint(Type type) {
        return type instanceof DurationType
                || (type instanceof TimestampType timestamp
                        && timestamp.isInstant()
                        && !"UTC".equals(timestamp.zone()));
    }
}
