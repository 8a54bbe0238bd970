package dev.cobtab.handover.cobol;

import java.util.List;

/**
 * How a program uses one file.
 *
 * @param name that of a DD or of a CICS file, or else the path that it is assigned to
 * @param fd empty under CICS
 * @param key its RECORD KEY, or empty
 * @param records those that it reads into or writes from; or its FD's, if it has no others
 */
public record FileUse(String name, String fd, String key, List<RecordUse> records) {
    public boolean isCics() {
        return fd.isEmpty();
    }
}
