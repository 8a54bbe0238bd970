package dev.cobtab.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.record.Framing;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Holds an output's reject files against the bad records that its source gives when it is read again. */
final class RejectCheck {
    private final CRC32C records = new CRC32C();
    private final RejectFiles files = new RejectFiles(name -> name.equals(RejectLog.RECORDS)
            ? new CheckedOutputStream(OutputStream.nullOutputStream(), records)
            : OutputStream.nullOutputStream());
    private final CRC32C faults = new CRC32C();

    void add(List<BadRecord> bad, Framing framing) {
        for (BadRecord record : bad) {
            files.add(record, framing);
            record.faults().forEach(fault -> faults.update((fault.key() + "," + fault.content()).getBytes(UTF_8)));
        }
        files.flush();
    }

    /** What is wrong with the files in a folder. A missing file counts as an empty one. */
    List<String> differences(Path folder) {
        files.finish();
        CRC32C storedRecords = new CRC32C();
        CRC32C storedFaults = new CRC32C();
        try (InputStream data = new CheckedInputStream(open(folder.resolve(RejectLog.RECORDS)), storedRecords);
                CSVParser log = CSVParser.parse(open(folder.resolve(RejectLog.FAULTS)), UTF_8, CSVFormat.RFC4180)) {
            data.transferTo(OutputStream.nullOutputStream());
            log.stream()
                    .skip(1)
                    .map(CSVRecord::toList)
                    .forEach(row -> storedFaults.update(
                            (row.get(0) + "," + (row.size() > 3 ? row.get(3) : "")).getBytes(UTF_8)));
        } catch (IOException | UncheckedIOException e) {
            return List.of("the reject files cannot be read: " + e.getMessage());
        }
        return Stream.of(
                        storedRecords.getValue() == records.getValue()
                                ? ""
                                : RejectLog.RECORDS + " is missing, or does not hold the rejected records",
                        storedFaults.getValue() == faults.getValue()
                                ? ""
                                : RejectLog.FAULTS + " is missing, or does not list the source's faults")
                .filter(difference -> !difference.isEmpty())
                .toList();
    }

    private static InputStream open(Path file) throws IOException {
        return Files.exists(file) ? Files.newInputStream(file) : InputStream.nullInputStream();
    }
}
