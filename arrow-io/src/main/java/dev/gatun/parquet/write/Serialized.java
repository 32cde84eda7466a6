package dev.gatun.parquet.write;

import java.io.ByteArrayOutputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Metadata as the file has it. */
final class Serialized {
    private Serialized() {}

    static byte[] of(TBase<?, ?> structure) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            structure.write(new TCompactProtocol(new TIOStreamTransport(bytes)));
        } catch (TException incomplete) {
            throw new IllegalStateException(incomplete);
        }
        return bytes.toByteArray();
    }
}
