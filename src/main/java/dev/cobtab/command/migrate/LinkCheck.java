package dev.cobtab.command.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.io.Claims;
import dev.cobtab.migration.MigrationPlan;
import dev.cobtab.signoff.LinkOutcome;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Checks each link against the stored rows, and lists those that have no parent. */
record LinkCheck(StoredFiles files, CSVPrinter log) {
    static final List<String> COLUMNS = List.of("table", "row", "reference", "parent");

    private static final int MOST_EXAMPLES = 5;

    static LinkCheck into(StoredFiles files, OutputStream out) throws IOException {
        CSVPrinter log = new CSVPrinter(
                new BufferedWriter(new OutputStreamWriter(out, UTF_8)),
                CSVFormat.RFC4180.builder().setRecordSeparator('\n').get());
        log.printRecord(COLUMNS);
        return new LinkCheck(files, log);
    }

    /** Its status is SOUND, ORPHANS or FAILED. */
    LinkOutcome run(MigrationPlan.FileLink between) {
        Link link = between.link();
        List<String> examples = new ArrayList<>();
        AtomicLong orphans = new AtomicLong();
        try (OrphanSearch search = new OrphanSearch()) {
            long rows = Claims.during(() -> search.run(
                    link,
                    OrphanSearch.Stored.of(files, between.child(), link.table()),
                    OrphanSearch.Stored.of(files, between.parent(), link.parent()),
                    orphan -> {
                        write(link, orphan);
                        if (orphans.incrementAndGet() <= MOST_EXAMPLES) {
                            examples.add(orphan.row() + " has " + orphan.reference());
                        }
                    }));
            return new LinkOutcome(
                    between,
                    examples.isEmpty() ? LinkOutcome.Status.SOUND : LinkOutcome.Status.ORPHANS,
                    rows,
                    orphans.get(),
                    "",
                    examples);
        } catch (CobtabException fault) {
            if (fault.blame() == CobtabException.Blame.SYSTEM) {
                throw fault;
            }
            return LinkOutcome.unchecked(
                    between, LinkOutcome.Status.FAILED, fault.diagnostic().message());
        }
    }

    private void write(Link link, OrphanSearch.Orphan orphan) {
        try {
            log.printRecord(link.table(), orphan.row(), orphan.reference(), link.parent());
        } catch (IOException e) {
            throw CobtabException.writing(MigrationFolder.ORPHANS, e);
        }
    }
}
