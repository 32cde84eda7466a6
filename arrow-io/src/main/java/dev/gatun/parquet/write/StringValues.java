package dev.gatun.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Byte arrays: as codes while the dictionary pays and has room, and then plain. */
final class StringValues implements PageValues {
    /** A page of plain values, or a dictionary, is full when it has passed this. */
    private static final int PAGE_BYTES = 1 << 20;

    private final Order order;
    private final int lengthBytes;
    private final StringDictionary dictionary;
    /** Int codes, or plain values. */
    private final Bytes pending;

    private boolean coding = true;
    private boolean overflowed;
    private int usedEntries;
    private @Nullable Bounds plainBounds;

    StringValues(Leaf leaf, MemoryPool pool) {
        this.order = Order.of(leaf);
        this.lengthBytes = leaf.element().isSetType_length() ? 0 : Integer.BYTES;
        this.pending = new Bytes(pool);
        this.dictionary = new StringDictionary(pool);
    }

    @Override
    public int add(Column values, int start, int count, boolean mayStop, Scratch scratch) {
        long limit = mayStop ? PAGE_BYTES : Long.MAX_VALUE;
        if (coding) {
            int taken = dictionary.encode(values, start, count, pending.reserve(4L * count), limit, scratch);
            pending.extend(4L * taken);
            overflowed |= taken < count;
            if (taken > 0 || pending.size() > 0) {
                return taken;
            }
            coding = false;
        }
        long views = StringDictionary.views(values, start, count, scratch);
        int taken = writePlain(views, 0, count, limit, pending);
        if (taken > 0) {
            Bounds added = Bounds.ofViews(views, 0, taken, order);
            plainBounds = plainBounds == null ? added : plainBounds.union(added, order);
        }
        return taken;
    }

    @Override
    public Bounds bounds() {
        return coding ? dictionary.bounds(pending.address(), codeCount(), order) : requireNonNull(plainBounds);
    }

    @Override
    public Encoding drain(Bytes page) {
        Encoding encoding = pending.size() == 0 ? Encoding.PLAIN : write(page);
        pending.truncate(0);
        plainBounds = null;
        return encoding;
    }

    private Encoding write(Bytes page) {
        if (!coding) {
            page.put(pending.address(), pending.size());
            return Encoding.PLAIN;
        }
        if (usedEntries == 0 && !pays()) {
            writePlain(dictionary.views(), pending.address(), codeCount(), Long.MAX_VALUE, page);
            coding = false;
            dictionary.close();
            return Encoding.PLAIN;
        }
        usedEntries = dictionary.size();
        coding = !overflowed;
        Hybrid.writeCodes(pending.address(), codeCount(), usedEntries, page);
        return Encoding.RLE_DICTIONARY;
    }

    private boolean pays() {
        int count = codeCount();
        long coded = dictionary.bytes()
                + (long) lengthBytes * dictionary.size()
                + Hybrid.codeBytes(count, dictionary.size());
        long plain = (long) lengthBytes * count;
        for (int i = 0; i < count && plain <= coded; i++) {
            plain += Views.length(dictionary.views() + 16L * Raw.getInt(pending.address() + 4L * i));
        }
        return plain > coded;
    }

    private int codeCount() {
        return (int) (pending.size() / Integer.BYTES);
    }

    @Override
    public int writeDictionary(Bytes page) {
        return usedEntries == 0 ? 0 : writePlain(dictionary.views(), 0, usedEntries, Long.MAX_VALUE, page);
    }

    /**
     * Writes strings until {@code to} has {@code limit} bytes, and returns how many.
     *
     * @param rows ints that say which of the views, or 0 for the first ones
     */
    private int writePlain(long views, long rows, int count, long limit, Bytes to) {
        long bytes = 0;
        int taken = 0;
        for (long room = limit - to.size(); taken < count && bytes < room; taken++) {
            bytes += (long) lengthBytes + Views.length(views + 16L * Selection.rowOrIndex(rows, taken));
        }
        long at = to.extend(bytes);
        for (int i = 0; i < taken; i++) {
            long view = views + 16L * Selection.rowOrIndex(rows, i);
            int length = Views.length(view);
            // Where lengths are not stored, the bytes overwrite this.
            Raw.putInt(at, length);
            at += lengthBytes;
            if (length <= Views.MAX_INLINE) {
                Raw.putInt(at, Raw.getInt(view + 4));
                Raw.putLong(at + 4, Raw.getLong(view + 8));
            } else {
                Raw.copy(Raw.getLong(view + 8), at, length);
            }
            at += length;
        }
        return taken;
    }

    @Override
    public void close() {
        pending.close();
        dictionary.close();
    }
}
