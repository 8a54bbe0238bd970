package dev.cobtab.record;

import dev.cobtab.diagnostic.BadValue;

/** Records with no headers, whose content gives their length. */
final class ImpliedFramer extends Framer {
    private final ImpliedLength implied;

    private final int longest;

    ImpliedFramer(ImpliedLength implied, int longest) {
        this.longest = longest;
        this.implied = implied;
    }

    @Override
    int frame(Chunk chunk, int from, int limit, int most, boolean last) {
        int at = from;
        // A rule may look at any field, so a record is judged only once the longest could be here.
        int needed = last ? 1 : longest;
        while (chunk.count() < most && at + needed <= limit) {
            int end;
            try {
                end = implied.end(chunk.data(), at, limit);
            } catch (BadValue unknown) {
                throw new Broken(
                        at, "the length of this record cannot be worked out: " + unknown.reason(), cutOffHelp());
            }
            if (end > limit) {
                break;
            }
            if (end == at) {
                throw new Broken(at, "this record has no bytes", cutOffHelp());
            }
            chunk.add(at, end);
            at = end;
        }
        return at;
    }

    @Override
    String cutOffHelp() {
        return "with no headers, one wrong length loses the rest of the file: check the counters and --when rules, or transfer it with its RDWs";
    }
}
