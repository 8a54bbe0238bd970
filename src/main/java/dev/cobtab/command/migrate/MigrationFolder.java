package dev.cobtab.command.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.format.text.JsonText;
import dev.cobtab.io.Claims;
import dev.cobtab.io.PlaceLock;
import dev.cobtab.io.StagedFile;
import dev.cobtab.io.StagedFolder;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.manifest.Version;
import dev.cobtab.option.Document;
import dev.cobtab.run.Replaceable;
import dev.cobtab.signoff.SignOff;
import dev.cobtab.signoff.SignOffJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The output or report folder of a migration: a folder for each file, and what the migration itself writes. */
record MigrationFolder(Path path) {
    static final String INDEX = "migration.json";
    static final String PAGE = "report.html";
    static final String SCHEMA = "schema.sql";
    static final String ORPHANS = "_orphans.csv";

    private static final String ROLE = "the migration's folder";
    private static final String NOTES = "_state";
    private static final String EARLIER = "_earlier";
    private static final String STAGED = ".cobtab-";
    private static final int FORMAT_VERSION = 1;

    /** @param database what tells its database from any other, or empty if the tables are in this folder */
    record Index(SignOff signOff, String database) {}

    boolean exists() {
        return Files.isRegularFile(path.resolve(INDEX));
    }

    /** Claims what the migration wrote itself, but for its page. */
    void claimAsInput() {
        Stream.of(INDEX, SCHEMA, ORPHANS).map(path::resolve).forEach(Claims::read);
        namesIn(path.resolve(NOTES))
                .forEach(note -> Claims.read(path.resolve(NOTES).resolve(note)));
    }

    /** Makes the folder if it is missing, and keeps other runs out until the result is closed. */
    PlaceLock lock() {
        String[] names = path.toFile().list();
        if (!exists()
                && (names == null ? Files.exists(path) : Stream.of(names).anyMatch(name -> !name.contains(STAGED)))) {
            throw Diagnostic.of(path + " holds files that are not a migration's")
                    .help("choose another folder")
                    .inputFault();
        }
        try {
            Files.createDirectories(path);
            PlaceLock lock = PlaceLock.tryTake(path.resolve(STAGED + "lock"));
            if (lock == null) {
                throw Diagnostic.of("another run is writing " + path)
                        .help("wait for it to end")
                        .systemFault(null);
            }
            return lock;
        } catch (IOException e) {
            throw CobtabException.writing(path, e);
        }
    }

    Path folderOf(String file) {
        return path.resolve(file);
    }

    Index index() {
        return read(path.resolve(INDEX), json -> new Index(SignOffJson.read(json), json.string("database")));
    }

    void write(Index index) {
        writeJson(
                path.resolve(INDEX),
                json -> SignOffJson.write(json.text("database", index.database), index.signOff, false));
    }

    FileNote note(String file) {
        return Files.exists(noteOf(file)) ? read(noteOf(file), FileNote::read) : FileNote.NONE;
    }

    void write(String file, FileNote note) {
        writeJson(noteOf(file), note::write);
    }

    private Path noteOf(String file) {
        return path.resolve(NOTES).resolve(file + ".json");
    }

    StagedFile stage(String name) {
        return stage(path.resolve(name));
    }

    /** The whole folder is claimed already. */
    private static StagedFile stage(Path file) {
        return Claims.during(() -> new StagedFile(ROLE, file, true));
    }

    void write(String name, String text) {
        try (StagedFile file = stage(name)) {
            file.publish(out -> out.write(text.getBytes(UTF_8)));
        }
    }

    /** Nobody may sign the page of the run before, once the tables start to change. */
    void removeResults() {
        try {
            for (String name : List.of(PAGE, SCHEMA, ORPHANS)) {
                Files.deleteIfExists(path.resolve(name));
            }
        } catch (IOException e) {
            throw CobtabException.writing(path, e);
        }
    }

    /** Makes room for the report of a file's next load. */
    void clearReport(String file) {
        if (Files.exists(folderOf(file))) {
            try (StagedFolder empty = new StagedFolder(ROLE, folderOf(file), Replaceable.EARLIER_OUTPUT)) {
                empty.publish();
            }
        }
    }

    /** The next file of changes does not bring back the records that this load rejected, so its report is kept. */
    void setRejectsAside(String file) {
        RunManifest report = ManifestFile.readIfOurs(folderOf(file));
        if (report == null || !report.isComplete() || report.counts().faulty() == 0) {
            return;
        }
        int number = 1;
        while (Files.exists(path.resolve(EARLIER).resolve(file + "." + number))) {
            number++;
        }
        try {
            Files.move(
                    folderOf(file),
                    Files.createDirectories(path.resolve(EARLIER)).resolve(file + "." + number),
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw CobtabException.writing(folderOf(file), e);
        }
    }

    /** What the folder holds that is no part of a migration of these files. */
    List<String> remarks(Collection<String> files) {
        List<String> remarks = new ArrayList<>();
        Set<String> known = Set.copyOf(files);
        for (String name : namesIn(path)) {
            if (!known.contains(name)
                    && !name.startsWith(".")
                    && Files.exists(folderOf(name).resolve(ManifestFile.NAME))) {
                remarks.add(
                        name + " is no longer a file of the migration; its folder and its rows are left as they were");
            }
        }
        namesIn(path.resolve(EARLIER))
                .forEach(name -> remarks.add("an earlier merge rejected records: see " + EARLIER + "/" + name));
        return remarks;
    }

    private static List<String> namesIn(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : Stream.of(names).sorted().toList();
    }

    private static void writeJson(Path file, Consumer<JsonText> body) {
        byte[] bytes = JsonText.of(json ->
                body.accept(json.text("tool", "cobtab " + Version.get()).number("formatVersion", FORMAT_VERSION)));
        try (StagedFile staged = stage(file)) {
            staged.publish(out -> out.write(bytes));
        }
    }

    private static <T> T read(Path file, Function<Document, T> parse) {
        try (JsonParser parser = new JsonFactory().createParser(file.toFile())) {
            parser.nextToken();
            Document json = Document.read(
                    parser, at -> new Place.Source(file.toString(), at.getLineNr(), at.getColumnNr(), 1, ""));
            if (json.number("formatVersion") > FORMAT_VERSION) {
                throw Diagnostic.of(file + " was written by a later release, " + json.string("tool"))
                        .help("upgrade cobtab")
                        .inputFault();
            }
            return parse.apply(json);
        } catch (JsonProcessingException | IllegalArgumentException damaged) {
            throw Diagnostic.of(file + " is damaged")
                    .note(String.valueOf(damaged.getMessage()))
                    .help("restore it; or delete it, and migrate again with --overwrite")
                    .inputFault();
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
    }
}
