package dev.cobtab.reshape;

import dev.cobtab.table.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbered slots of 16 bytes and one object, all empty at first. They lie in pages, so growing copies none. */
final class Slots {
    static final int BYTES = 16;

    private static final int PAGE_BITS = 6;
    private static final int PER_PAGE = 1 << PAGE_BITS;
    private static final int PAGE_BYTES = PER_PAGE * BYTES + 16;
    private static final byte[] EMPTY = new byte[PAGE_BYTES];

    /** About how much heap all the slots of one step take. */
    static final class Meter {
        long bytes;
    }

    private final Meter meter;
    private byte[] @Nullable [] pages = new byte[1][];
    private @Nullable Object[] @Nullable [] objects = new Object[1][];

    Slots(Meter meter) {
        this.meter = meter;
    }

    /** Where a slot starts in its page. */
    static int at(int slot) {
        return (slot & (PER_PAGE - 1)) * BYTES;
    }

    byte[] pageToRead(int slot) {
        int index = slot >>> PAGE_BITS;
        byte[] page = index < pages.length ? pages[index] : null;
        return page == null ? EMPTY : page;
    }

    byte firstByte(int slot) {
        return pageToRead(slot)[at(slot)];
    }

    byte[] pageToWrite(int slot) {
        byte[] page = pageToRead(slot);
        return page == EMPTY ? newPage(slot >>> PAGE_BITS) : page;
    }

    private byte[] newPage(int index) {
        if (index >= pages.length) {
            meter.bytes += 8L * (2 * index - pages.length);
            pages = Arrays.copyOf(pages, 2 * index);
            objects = Arrays.copyOf(objects, 2 * index);
        }
        meter.bytes += PAGE_BYTES;
        pages[index] = new byte[PAGE_BYTES];
        return pages[index];
    }

    @Nullable
    Object object(int slot) {
        int index = slot >>> PAGE_BITS;
        return index < objects.length && objects[index] != null ? objects[index][slot & (PER_PAGE - 1)] : null;
    }

    /** @param moreBytes how much more heap it takes than the slot's object did before */
    void setObject(int slot, @Nullable Object object, long moreBytes) {
        pageToWrite(slot);
        int index = slot >>> PAGE_BITS;
        if (objects[index] == null) {
            objects[index] = new Object[PER_PAGE];
            meter.bytes += 4 * PER_PAGE;
        }
        objects[index][slot & (PER_PAGE - 1)] = object;
        meter.bytes += moreBytes;
    }

    /** Makes slot 0 what another is, which is then no longer used. */
    void moveToFirst(int slot) {
        System.arraycopy(pageToRead(slot), at(slot), pageToWrite(0), 0, BYTES);
        Object object = object(slot);
        if (object != null) {
            setObject(0, object, 0);
            setObject(slot, null, 0);
        }
    }

    void clearFirst() {
        byte[] page = pageToWrite(0);
        Bytes.store(page, 0, 0);
        Bytes.store(page, 8, 0);
        if (objects[0] != null) {
            objects[0][0] = null;
        }
    }
}
