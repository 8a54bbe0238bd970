package dev.cobtab.run;

import dev.cobtab.io.ByteTarget;
import dev.cobtab.io.StagedFolder;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.ManifestJson;
import dev.cobtab.manifest.RunManifest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The folder that takes a run's logs and its manifest. It knows which of its files are logs. */
final class LogFolder implements AutoCloseable {
    private final StagedFolder folder;
    private final List<String> logs = new CopyOnWriteArrayList<>();

    LogFolder(StagedFolder folder) {
        this.folder = folder;
    }

    static boolean isNameOfLog(String table) {
        return table.matches("(?i)_(rejects|unmapped)(_\\d+)?");
    }

    /** The name of a log that each source has for itself. The first to need one gets the plain name. */
    static String numbered(String stem, long earlier, String extension) {
        return stem + (earlier == 0 ? "" : "_" + (earlier + 1)) + extension;
    }

    OutputStream newStream(String log) throws IOException {
        logs.add(log);
        return folder.newStream(log);
    }

    ByteTarget newTarget(String log) {
        logs.add(log);
        return folder.newTarget(log);
    }

    void copyLogs(LogFolder other) {
        other.logs.forEach(log -> folder.copy(other.folder, log));
    }

    /** Writes the manifest, with the list of the folder's other files. */
    RunManifest seal(RunManifest draft) {
        RunManifest manifest = draft.withFiles(folder.files().stream()
                .filter(file -> !file.equals(ManifestFile.NAME))
                .distinct()
                .toList());
        folder.write(ManifestFile.NAME, ManifestJson.write(manifest, folder.target()));
        folder.checkAgain();
        return manifest;
    }

    /** Whether publishing would replace what a run that completed has left. */
    boolean replacesComplete() {
        RunManifest earlier = ManifestFile.readIfOurs(folder.target());
        return earlier != null && earlier.isComplete();
    }

    void publish() {
        folder.publish();
    }

    @Override
    public void close() {
        folder.close();
    }
}
