package dev.cobtab.io;

import dev.cobtab.diagnostic.Quietly;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Someone who made an output private expects it to stay so. */
final class Permissions {
    private static final String MODE = "unix:mode";
    private static final String GROUP = "unix:gid";
    private static final String OWNER = "unix:uid";
    private static final int ALL = 07777;
    private static final int OF_OWNER = 0700;

    private Permissions() {}

    private static boolean exist(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("unix");
    }

    static void createPrivateFolder(Path folder) throws IOException {
        if (exist(folder)) {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(folder);
        }
    }

    /** Gives a file or folder the permissions of the one that it is to replace. */
    static void carryOver(Path old, Path fresh) throws IOException {
        if (!exist(old)) {
            return;
        }
        if (Files.isDirectory(old) && Files.isDirectory(fresh)) {
            carryOverFiles(old, fresh);
        }
        set(fresh, old, mode(old));
    }

    /** A file with no namesake, such as a first log of rejects, is open to nobody whom an earlier file kept out. */
    private static void carryOverFiles(Path old, Path fresh) throws IOException {
        int shared = ALL;
        Path model = old;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(old, Files::isRegularFile)) {
            for (Path file : files) {
                shared &= mode(file) | OF_OWNER;
                model = file;
            }
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(fresh)) {
            for (Path file : files) {
                Path namesake = old.resolve(file.getFileName());
                if (Files.isRegularFile(namesake)) {
                    set(file, namesake, mode(namesake));
                } else {
                    set(file, model, mode(file) & shared);
                }
            }
        }
    }

    private static int mode(Path path) throws IOException {
        return (int) Files.getAttribute(path, MODE) & ALL;
    }

    /** Only a member may give a file to a group, and only root to another owner. */
    private static void set(Path path, Path ownedLike, int mode) throws IOException {
        Quietly.close(() -> Files.setAttribute(path, GROUP, Files.getAttribute(ownedLike, GROUP)));
        if (mode(path) != mode) {
            Files.setAttribute(path, MODE, mode);
        }
        Quietly.close(() -> Files.setAttribute(path, OWNER, Files.getAttribute(ownedLike, OWNER)));
    }
}
