package dev.cobtab.format.parquet;

import java.util.ArrayDeque;
import java.util.Deque;

/** Arrays for the pages that wait for their row group. Fresh ones would live long enough for the collector to copy them. */
final class BlockPool {
    static final int BLOCK_BYTES = 8 << 10;

    private final Deque<byte[]> free = new ArrayDeque<>();

    synchronized byte[] take() {
        return free.isEmpty() ? new byte[BLOCK_BYTES] : free.pop();
    }

    synchronized void giveBack(byte[] block) {
        free.push(block);
    }

    synchronized void keepAtMost(long bytes) {
        while (!free.isEmpty() && (long) BLOCK_BYTES * free.size() > bytes) {
            free.pop();
        }
    }
}
