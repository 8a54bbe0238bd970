package dev.cobtab.run;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.StagedFolder;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.RunManifest;
import java.nio.file.Path;
import java.util.List;

/** What an existing folder may hold and still be replaced. */
public enum Replaceable implements StagedFolder.Guard {
    NOTHING,
    SPENT_REPORT,
    EARLIER_OUTPUT;

    @Override
    public void require(Path folder, Path shown, List<String> names) {
        RunManifest earlier = ManifestFile.readIfOurs(folder);
        List<String> foreign = names.stream()
                .filter(name -> earlier == null || !(earlier.files().contains(name) || name.equals(ManifestFile.NAME)))
                .sorted()
                .toList();
        boolean spent =
                earlier != null && (!earlier.isComplete() || earlier.files().isEmpty());
        if (this == NOTHING || (this == SPENT_REPORT && !spent && foreign.isEmpty())) {
            throw Diagnostic.of(shown + " already holds files")
                    .help("choose another folder, or pass --overwrite to replace an earlier cobtab output")
                    .inputFault();
        }
        if (!foreign.isEmpty()) {
            throw Diagnostic.of(shown + " holds files that are not cobtab's output: " + Words.list(foreign))
                    .help("choose another folder")
                    .inputFault();
        }
    }
}
