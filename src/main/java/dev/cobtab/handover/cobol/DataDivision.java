package dev.cobtab.handover.cobol;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A program's 01s, and where each was declared. */
final class DataDivision {
    private static final int MOST_FIELDS_OF_SKETCH = 4;

    private final Map<String, List<Sentence>> records = new HashMap<>();
    private final Map<String, List<String>> recordsOfFile = new HashMap<>();
    private final Map<String, List<Sentence>> sentencesOfFile = new HashMap<>();
    private final Map<Sentence.Copy, Integer> sizes = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> missing = new LinkedHashSet<>();

    DataDivision(List<Sentence> sentences) {
        String file = "";
        List<Sentence> record = new ArrayList<>();
        for (Sentence sentence : sentences) {
            Sentence.Copy copy = sentence.copy();
            if (sentence.word(0).matches("[FS]D") || sentence.word(1).equals("SECTION") || sentence.level() == 77) {
                file = sentence.word(0).matches("[FS]D") ? sentence.word(1) : "";
                record = new ArrayList<>();
                continue;
            }
            if (sentence.level() == 1) {
                record = new ArrayList<>();
                records.putIfAbsent(sentence.word(1), record);
                recordsOfFile.computeIfAbsent(file, name -> new ArrayList<>()).add(sentence.word(1));
            }
            if (copy != null && sentence.isGap()) {
                missing.add(copy.member);
            }
            if (sentence.level() > 0 || sentence.isGap()) {
                names.add(sentence.word(1));
                // A record that a member declares does not go on in one that is missing.
                if (!sentence.isGap()
                        || record.isEmpty()
                        || record.get(0).copy() == null
                        || record.get(0).copy() == copy) {
                    record.add(sentence);
                }
                sentencesOfFile.computeIfAbsent(file, name -> new ArrayList<>()).add(sentence);
                sizes.merge(copy, 1, Integer::sum);
            }
        }
    }

    boolean isRecord(String name) {
        return records.containsKey(name);
    }

    List<String> recordsOf(String file) {
        return recordsOfFile.getOrDefault(file, List.of());
    }

    /** All that lies under an FD. */
    RecordUse ofFile(String file) {
        List<Sentence> all = sentencesOfFile.getOrDefault(file, List.of());
        List<String> own = recordsOf(file);
        if (own.size() == 1) {
            return of(own.get(0));
        }
        Sentence.Copy copy = all.isEmpty() ? null : all.get(0).copy();
        if (copy != null && copy.isMissing) {
            return new RecordUse(file, copy.member, RecordUse.Form.MISSING);
        }
        if (own.stream().allMatch(name -> of(name).form() == RecordUse.Form.BUFFER)) {
            return new RecordUse(file, "", RecordUse.Form.BUFFER);
        }
        return new RecordUse(file, copy != null && isAllOf(copy, all) ? copy.member : "", RecordUse.Form.WHOLE);
    }

    RecordUse of(String name) {
        List<Sentence> entries = records.get(name);
        if (entries == null) {
            boolean lost = !names.contains(name) && !missing.isEmpty();
            return new RecordUse(
                    name,
                    lost ? String.join(" or ", missing) : "",
                    lost ? RecordUse.Form.MISSING : RecordUse.Form.BUFFER);
        }
        Sentence.Copy copy = entries.get(entries.size() - 1).copy();
        if (copy != null
                && copy.isMissing
                && entries.size() == 2
                && picture(entries.get(0)).isEmpty()) {
            return new RecordUse(name, copy.member, RecordUse.Form.MISSING);
        }
        List<Sentence> fields =
                entries.stream().filter(entry -> !picture(entry).isEmpty()).toList();
        if (fields.isEmpty() || (fields.size() == 1 && picture(fields.get(0)).startsWith("X"))) {
            return new RecordUse(name, "", RecordUse.Form.BUFFER);
        }
        if (isSketch(fields)) {
            return new RecordUse(name, "", RecordUse.Form.SKETCH);
        }
        boolean isPlainHeader = entries.get(0).words().size() == 2;
        if (copy != null
                && (isAllOf(copy, entries) || (isPlainHeader && isAllOf(copy, entries.subList(1, entries.size()))))) {
            return new RecordUse(name, copy.member, RecordUse.Form.WHOLE);
        }
        boolean inMember = copy != null && isFrom(copy, entries);
        return new RecordUse(
                name,
                copy != null && inMember ? copy.member : "",
                inMember ? RecordUse.Form.PART : RecordUse.Form.WHOLE);
    }

    /** The 01s that lie over a record. */
    List<String> viewsOf(String name) {
        return recordsOf("").stream()
                .filter(other -> records.getOrDefault(other, List.of())
                        .get(0)
                        .after("REDEFINES")
                        .equals(name))
                .toList();
    }

    private static boolean isFrom(Sentence.Copy copy, List<Sentence> entries) {
        return !copy.replaces && entries.stream().allMatch(entry -> entry.copy() == copy);
    }

    private boolean isAllOf(Sentence.Copy copy, List<Sentence> entries) {
        return isFrom(copy, entries) && sizes.getOrDefault(copy, 0) == entries.size();
    }

    private static boolean isSketch(List<Sentence> fields) {
        if (fields.size() > MOST_FIELDS_OF_SKETCH || fields.get(0).copy() != null) {
            return false;
        }
        int all = fields.stream().mapToInt(DataDivision::width).sum();
        return fields.stream().anyMatch(field -> picture(field).startsWith("X") && 2 * width(field) > all);
    }

    private static String picture(Sentence entry) {
        return entry.after("PIC", "IS") + entry.after("PICTURE", "IS");
    }

    /** Roughly. */
    private static int width(Sentence field) {
        String count = field.after("(");
        return count.matches("\\d{1,6}")
                ? Integer.parseInt(count)
                : picture(field).length();
    }
}
