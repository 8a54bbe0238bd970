package dev.cobtab.survey;

import static java.util.stream.Collectors.joining;

import dev.cobtab.handover.DataSets;
import dev.cobtab.handover.Fact;
import dev.cobtab.handover.HandoverFolder;
import dev.cobtab.handover.cobol.RecordUse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The layouts that the members name for a file: those of the nearest data sets that have any.
 *
 * @param named each layout, with how it was reached
 * @param sketches the layouts that are only a key and a rest
 * @param obstacles why a record that a program uses cannot be had
 */
record Leads(Map<LayoutChoice, List<String>> named, List<LayoutChoice> sketches, List<String> obstacles) {
    static Leads none() {
        return new Leads(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
    }

    static Leads of(List<List<DataSets.Reached>> rings, HandoverFolder folder, LayoutLibrary library) {
        Leads leads = none();
        for (List<DataSets.Reached> ring : rings) {
            for (DataSets.Reached dataSet : ring) {
                dataSet.all(Fact.Use.class).forEach(use -> leads.add(use, dataSet, folder, library));
                dataSet.all(Fact.Unload.class).forEach(unload -> leads.add(unload, dataSet, library));
            }
            if (!leads.isEmpty()) {
                break;
            }
        }
        return leads;
    }

    boolean isEmpty() {
        return named.isEmpty() && obstacles.isEmpty();
    }

    void add(LayoutChoice choice, List<String> way, String last) {
        named.putIfAbsent(choice, Stream.concat(way.stream(), Stream.of(last)).toList());
    }

    private void add(Fact.Unload unload, DataSets.Reached dataSet, LayoutLibrary library) {
        for (String table : unload.tables()) {
            List<LayoutChoice> choices = library.ofTable(table);
            choices.forEach(choice -> add(choice, dataSet.way(), unload.source() + ": it holds the rows of " + table));
            if (choices.isEmpty()) {
                obstacles.add(unload.source() + " says that it holds the rows of " + table
                        + ", which has no LOAD statement or DDL here");
            }
        }
    }

    private void add(Fact.Use use, DataSets.Reached dataSet, HandoverFolder folder, LayoutLibrary library) {
        List<RecordUse> records = use.file().records();
        String how = (use.source().isEmpty() ? "" : use.source() + ": ")
                + use.program().name() + " has " + use.file().name() + " as "
                + records.stream().map(RecordUse::name).collect(joining(" and "));
        RecordUse missing = records.stream()
                .filter(record -> record.form() == RecordUse.Form.MISSING)
                .findFirst()
                .orElse(null);
        if (missing != null) {
            obstacles.add(how + ", from the copybook " + missing.member() + ", which is not here");
            return;
        }
        List<List<LayoutChoice>> each = records.stream()
                .map(record -> choices(record, use, folder, library))
                .toList();
        if (records.get(0).isSketch()) {
            sketches.addAll(each.get(0));
        } else if (records.size() == 1) {
            each.get(0).forEach(choice -> add(choice.as(use), dataSet.way(), how));
        } else if (records.stream().noneMatch(record -> record.member().isEmpty())) {
            // One of several record types would take the others' bytes for its own, so they go together.
            add(
                    library.of(
                                    each.stream()
                                            .map(choices ->
                                                    choices.get(0).books().get(0))
                                            .distinct()
                                            .toList(),
                                    "")
                            .as(use),
                    dataSet.way(),
                    how);
        } else {
            obstacles.add(how + ". Put those in one copybook, and give a when rule for each");
        }
    }

    private static List<LayoutChoice> choices(
            RecordUse record, Fact.Use use, HandoverFolder folder, LayoutLibrary library) {
        if (record.member().isEmpty()) {
            return List.of(inProgram(use, record.name(), library));
        }
        return folder.copyable(record.member()).stream()
                .map(book -> library.of(List.of(book), record.form() == RecordUse.Form.PART ? record.name() : ""))
                .toList();
    }

    static LayoutChoice inProgram(Fact.Use use, String record, LayoutLibrary library) {
        return new LayoutChoice(
                List.of(use.program()), record, library.foldersOf(use.outline().copied(), use.program()));
    }
}
