package dev.cobtab.handover.cobol;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks out of a program's sentences those that tie a file to a record. */
final class ProgramScan {
    private static final Set<String> CICS_VERBS = Set.of("READ", "READNEXT", "READPREV", "WRITE", "REWRITE");

    private final Sentences text;
    private final DataDivision data;
    private final List<Sentence> selects = new ArrayList<>();
    private final Map<String, String> fileOfRecord = new HashMap<>();
    private final Map<String, Set<String>> literals = new HashMap<>();
    private final Map<String, Set<String>> moves = new HashMap<>();
    private final Map<String, Set<String>> recordsOfFile = new HashMap<>();
    private final Map<String, Set<String>> recordsOfCicsFile = new LinkedHashMap<>();
    private final Set<String> called = new LinkedHashSet<>();
    private String id = "";
    private boolean hasDecimalComma;

    ProgramScan(Sentences text) {
        this.text = text;
        List<Sentence> all = text.all();
        int procedures = 0;
        while (procedures < all.size() && !all.get(procedures).word(0).equals("PROCEDURE")) {
            declare(
                    all.get(procedures),
                    procedures == 0 ? "" : all.get(procedures - 1).word(0));
            procedures++;
        }
        data = new DataDivision(all.subList(0, procedures));
        selects.forEach(
                select -> data.recordsOf(fileOf(select)).forEach(record -> fileOfRecord.put(record, fileOf(select))));
        for (Sentence sentence : all.subList(procedures, all.size())) {
            for (int at = 0; at < sentence.words().size(); at++) {
                statement(sentence, at);
            }
        }
    }

    private void declare(Sentence sentence, String before) {
        hasDecimalComma |=
                sentence.level() == 0 && sentence.after("DECIMAL-POINT", "IS").equals("COMMA");
        if (before.equals("PROGRAM-ID") && id.isEmpty()) {
            id = sentence.word(0).replace("'", "").toUpperCase(Locale.ROOT);
        } else if (sentence.word(0).equals("SELECT") && sentence.words().contains("ASSIGN")) {
            selects.add(sentence);
        } else if (sentence.level() > 0 && sentence.after("VALUE", "IS").startsWith("'")) {
            add(literals, sentence.word(1), sentence.after("VALUE", "IS"));
        }
    }

    private static String fileOf(Sentence select) {
        return select.after("SELECT", "OPTIONAL");
    }

    private static void add(Map<String, Set<String>> map, String key, String value) {
        map.computeIfAbsent(key, name -> new LinkedHashSet<>()).add(value);
    }

    private void statement(Sentence in, int at) {
        String operand = in.word(at + 1);
        switch (in.word(at)) {
            case "READ", "RETURN" -> {
                int into = at + 2;
                while (in.word(into).matches("NEXT|PREVIOUS|RECORD")) {
                    into++;
                }
                if (in.word(into).equals("INTO") && !in.word(into + 2).equals("(")) {
                    add(recordsOfFile, operand, in.word(into + 1));
                }
            }
            case "WRITE", "REWRITE", "RELEASE" -> {
                String file = fileOfRecord.get(operand);
                if (file != null
                        && in.word(at + 2).equals("FROM")
                        && !in.word(at + 4).equals("(")) {
                    add(recordsOfFile, file, in.word(at + 3));
                }
            }
            case "MOVE" ->
                move(operand, in.word(at + 2).equals("TO") && !in.word(at + 4).equals("(") ? in.word(at + 3) : "");
            case "CALL" -> called.add(operand);
            case "CICS" -> cics(in, at);
            default -> {}
        }
    }

    private void move(String from, String to) {
        if (from.startsWith("'")) {
            add(literals, to, from);
        } else if (data.isRecord(from) && data.isRecord(to)) {
            add(moves, from, to);
            add(moves, to, from);
        }
    }

    private void cics(Sentence in, int at) {
        if (!CICS_VERBS.contains(in.word(at + 1))) {
            return;
        }
        List<String> rest = in.words().subList(at, in.words().size());
        Sentence command = new Sentence(rest.subList(0, Math.max(0, rest.indexOf("END-EXEC"))), null);
        String file = command.after("FILE", "(") + command.after("DATASET", "(");
        String record =
                command.after("INTO", "(") + command.after("FROM", "(") + command.after("SET", "(", "ADDRESS", "OF");
        if (!file.isEmpty() && !record.isEmpty()) {
            add(recordsOfCicsFile, file, record);
        }
    }

    /** The texts that a literal or a variable may stand for. */
    private List<String> valuesOf(String word) {
        return (word.startsWith("'") ? Set.of(word) : literals.getOrDefault(word, Set.of()))
                .stream()
                        .map(literal -> literal.substring(1).strip())
                        .filter(value -> !value.isEmpty())
                        .distinct()
                        .toList();
    }

    ProgramOutline outline() {
        List<FileUse> files = new ArrayList<>(selects.stream().map(this::use).toList());
        Map<String, Set<String>> byName = new LinkedHashMap<>();
        recordsOfCicsFile.forEach((file, records) -> {
            // A variable that holds several names in turn does not say which record goes with which.
            List<String> names = valuesOf(file);
            records.stream()
                    .filter(record -> names.size() == 1)
                    .forEach(record -> add(byName, names.get(0).toUpperCase(Locale.ROOT), record));
        });
        byName.forEach((file, records) -> files.add(new FileUse(
                file, "", "", detailed(records, records.stream().map(data::of).toList()))));
        Set<String> calls = called.stream()
                .flatMap(word -> valuesOf(word).stream())
                .map(name -> name.toUpperCase(Locale.ROOT))
                .collect(Collectors.toSet());
        return new ProgramOutline(id, hasDecimalComma, files, calls, text.copied());
    }

    private FileUse use(Sentence select) {
        String file = fileOf(select);
        String assigned = select.after("ASSIGN", "TO", "USING", "EXTERNAL", "DYNAMIC", "DISK");
        List<String> paths = valuesOf(assigned);
        Set<String> names = new LinkedHashSet<>(recordsOfFile.getOrDefault(file, Set.of()));
        List<RecordUse> records = new ArrayList<>(names.stream().map(data::of).toList());
        RecordUse own = data.ofFile(file);
        // An FD of several records says that the file has several types, whichever of them one statement names.
        boolean hasTypes = data.recordsOf(file).size() > 1 && !own.isSketch();
        if (hasTypes || records.stream().allMatch(RecordUse::isSketch)) {
            records = new ArrayList<>(List.of(own));
            names.addAll(data.recordsOf(file));
        }
        String key = select.after("RECORD", "KEY", "IS");
        return new FileUse(
                paths.size() == 1 ? paths.get(0) : assigned.substring(assigned.lastIndexOf('-') + 1),
                file,
                select.words().contains("INDEXED") ? key : "",
                detailed(names, records));
    }

    /** Where a program reads into a plain buffer, the records are those that it moves that to, or lays over it. */
    private List<RecordUse> detailed(Set<String> names, List<RecordUse> records) {
        List<RecordUse> all = records;
        if (records.stream().allMatch(RecordUse::isSketch)) {
            all = names.stream()
                    .filter(name -> !isShared(name))
                    .flatMap(name ->
                            Stream.concat(moves.getOrDefault(name, Set.of()).stream(), data.viewsOf(name).stream()))
                    .map(data::of)
                    .toList();
        }
        if (all.stream().allMatch(RecordUse::isSketch)) {
            return records;
        }
        // Beside a full record, one of few fields is a header or a trailer, unless it is some file's own area.
        return all.stream()
                .filter(record -> record.form() != RecordUse.Form.BUFFER
                        && !(record.isSketch() && fileOfRecord.containsKey(record.name())))
                .map(record -> record.isSketch() ? new RecordUse(record.name(), "", RecordUse.Form.WHOLE) : record)
                .distinct()
                .toList();
    }

    /** What is moved from a buffer that several files go through may be any of theirs. */
    private boolean isShared(String buffer) {
        return Stream.of(recordsOfFile, recordsOfCicsFile)
                        .flatMap(files -> files.values().stream())
                        .filter(names -> names.contains(buffer))
                        .count()
                > 1;
    }
}
