package dev.cobtab.spark;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.DataFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds and opens files through Hadoop's file systems. */
final class HadoopFiles {
    /** One data file, as the driver found it. */
    record Input(String path, long size, long modified) implements Serializable {
        DataFile open(Configuration hadoop) {
            Path file = new Path(path);
            DataFile.Opener opener = new DataFile.Opener() {
                @Override
                public InputStream open() throws IOException {
                    return file.getFileSystem(hadoop).open(file);
                }

                @Override
                public InputStream openAt(long offset) throws IOException {
                    FSDataInputStream in = file.getFileSystem(hadoop).open(file);
                    in.seek(offset);
                    return in;
                }
            };
            return new DataFile(path, opener, size, true);
        }
    }

    private HadoopFiles() {}

    /** The files of some paths, folders or patterns. Keys follow the order of the paths, and then of the names. */
    static List<Input> list(List<String> paths, Configuration hadoop) {
        List<Input> inputs = new ArrayList<>();
        for (String name : paths) {
            try {
                Path path = new Path(name);
                FileSystem system = path.getFileSystem(hadoop);
                FileStatus[] matches =
                        system.exists(path) ? new FileStatus[] {system.getFileStatus(path)} : system.globStatus(path);
                if (matches == null || matches.length == 0) {
                    throw new NoSuchFileException(name);
                }
                for (FileStatus match : matches) {
                    Stream.of(
                                    match.isDirectory()
                                            ? system.listStatus(
                                                    match.getPath(),
                                                    child -> !child.getName().matches("[._].*"))
                                            : new FileStatus[] {match})
                            .sorted()
                            .forEach(file -> inputs.add(input(file)));
                }

            } catch (IOException e) {
                throw CobtabException.reading(name, e);
            }
        }
        if (inputs.isEmpty()) {
            throw Diagnostic.of("no data file was given")
                    .help("pass one to load(), or a folder that holds some")
                    .usageFault();
        }
        return inputs;
    }

    private static Input input(FileStatus file) {
        if (file.isDirectory()) {
            throw Diagnostic.of(file.getPath() + " is a folder inside the folder to read")
                    .help("name the files with a pattern, such as data/*/*.dat")
                    .inputFault();
        }
        return new Input(file.getPath().toString(), file.getLen(), file.getModificationTime());
    }

    /** Hands on the local names of some files; those with a scheme such as hdfs: are copied for the length of the call. */
    static String withLocalCopies(List<String> names, Configuration hadoop, Function<List<String>, String> use) {
        List<String> local = new ArrayList<>();
        try {
            File folder = Files.createTempDirectory("cobtab").toFile();
            try {
                for (String name : names) {
                    Path path = new Path(name);
                    File copy = new File(new File(folder, Integer.toString(local.size())), path.getName());
                    boolean remote = path.toUri().getScheme() != null
                            && !path.toUri().getScheme().equals("file");
                    if (remote) {
                        org.apache.commons.io.FileUtils.copyInputStreamToFile(
                                path.getFileSystem(hadoop).open(path), copy);
                        local.add(copy.toString());
                    } else {
                        local.add(name.startsWith("file:") ? path.toUri().getPath() : name);
                    }
                }
                return use.apply(local);
            } finally {
                org.apache.commons.io.FileUtils.deleteQuietly(folder);
            }
        } catch (IOException e) {
            throw CobtabException.reading(Words.list(names), e);
        }
    }
}
