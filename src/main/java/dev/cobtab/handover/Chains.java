package dev.cobtab.handover;

import dev.cobtab.handover.cobol.FileUse;
import dev.cobtab.handover.jcl.Dd;
import dev.cobtab.handover.jcl.JclMember;
import dev.cobtab.handover.jcl.JobStep;
import dev.cobtab.handover.jcl.Jobs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows each job step, catalog and CICS definition to what it says of a data set. */
public final class Chains {
    /** Starts the name of a file that a program assigns, as against one that a job gives it. */
    public static final String ASSIGNED = "=";

    private static final Pattern CICS_FILE =
            Pattern.compile("\\bDEF(?:INE)?\\s+FILE\\s*\\(\\s*([^)\\s]+)\\s*\\)((?s:.*?))(?=\\bDEF(?:INE)?\\s|\\z)");
    private static final Pattern DSNAME = Pattern.compile("\\bDSNAME\\s*\\(\\s*([^)\\s]+)");
    private static final Pattern RUN =
            Pattern.compile("\\bRUN\\s+(?:-\\s+)?PROG(?:RAM)?\\s*\\(\\s*([\\w@#$]+)|\\bCALL\\s+\\S*\\(([\\w@#$]+)\\)");
    private static final Pattern RESHAPES =
            Pattern.compile("\\b(INREC|OUTREC|OUTFIL|JOINKEYS|REFORMAT|MODS|ALTSEQ|RECORD\\s+FIELD|FIELD=|EXITS)");
    private static final Pattern TEMPLATE =
            Pattern.compile("\\bTEMPLATE\\s+(\\w+)\\s[^;]*?\\bDSN\\s*\\(?\\s*'?([\\w@#$&.-]+)");
    private static final Pattern DATA_DD = Pattern.compile("\\b(?:INDDN|UNLDDN)\\s*\\(?\\s*(\\w+)");
    private static final Pattern RESHAPING_QUERY = Pattern.compile("\\bSELECT\\s+(?!\\s|\\*\\s+FROM\\b)");
    private static final Set<String> SORTS = Set.of("SORT", "DFSORT", "ICEMAN", "SYNCSORT", "IERRCO00");
    private static final int DESCRIPTOR_BYTES = 4;

    private final HandoverFolder folder;
    private final Programs programs;
    private final DataSets known = new DataSets();
    private final Map<String, Set<String>> dataSetsOfCicsFile = new HashMap<>();

    private Chains(HandoverFolder folder) {
        this.folder = folder;
        programs = new Programs(folder);
    }

    public static DataSets of(HandoverFolder folder) {
        Chains chains = new Chains(folder);
        chains.each(Member.Kind.LISTCAT, (member, lines) -> Listcat.read(member.shown(), lines, chains.known));
        chains.each(
                Member.Kind.CONTROL,
                (member, lines) -> Idcams.read(member.shown(), lines, dd -> List.of(), chains.known));
        chains.each(Member.Kind.CSD, (member, lines) -> chains.defineCicsFiles(text(lines)));
        chains.each(Member.Kind.SQL, (member, lines) -> chains.unload(member.shown(), text(lines), Map.of()));
        List<JclMember> jcl = new ArrayList<>();
        chains.each(Member.Kind.JCL, (member, lines) -> jcl.add(new JclMember(member.name(), lines)));
        Map<String, String> lacking = new TreeMap<>();
        Jobs.stepsOf(jcl, (job, procedure) -> lacking.putIfAbsent(procedure, job))
                .forEach(chains::follow);
        lacking.forEach((procedure, job) -> folder.note(
                "the procedure or member " + procedure + ", which " + job + " calls, is not in the folder"));
        chains.programs.all().forEach(chains::followOnline);
        return chains.known;
    }

    private void each(Member.Kind kind, BiConsumer<Member, List<String>> reader) {
        folder.all(kind)
                .forEach(member -> folder.read(member, member::lines).forEach(lines -> reader.accept(member, lines)));
    }

    private static String text(List<String> lines) {
        return String.join("\n", lines).toUpperCase(Locale.ROOT);
    }

    private void defineCicsFiles(String text) {
        CICS_FILE
                .matcher(text.replaceAll("(?m)^\\*.*", ""))
                .results()
                .forEach(file -> DSNAME.matcher(file.group(2))
                        .results()
                        .forEach(name -> dataSetsOfCicsFile
                                .computeIfAbsent(file.group(1), key -> new TreeSet<>())
                                .add(name.group(1))));
    }

    private void followOnline(Programs.Program program) {
        for (FileUse file : program.outline().files()) {
            Fact.Use use = new Fact.Use(file.isCics() ? "CICS" : "", program.member(), program.outline(), file);
            if (file.isCics()) {
                dataSetsOfCicsFile.getOrDefault(file.name(), Set.of()).forEach(name -> known.add(name, use));
            }
            known.add(ASSIGNED + file.name().replaceFirst(".*[/\\\\]", "").toUpperCase(Locale.ROOT), use);
        }
    }

    private void follow(JobStep step) {
        String job = "job " + step.job();
        Map<String, List<String>> dataSets = new LinkedHashMap<>();
        step.dds().forEach((name, dds) -> {
            dataSets.put(
                    name,
                    dds.stream()
                            .map(Dd::name)
                            .filter(dataSet -> !dataSet.isEmpty())
                            .toList());
            dds.stream().filter(dd -> dd.lrecl() > 0).forEach(dd -> known.add(dd.name(), length(job, dd)));
        });
        Function<String, List<String>> dds = name -> dataSets.getOrDefault(name, List.of());
        List<String> cards = cards(step, "SYSIN");
        // Without its statements, nobody can say that a sort leaves the records as they are.
        boolean copies = step.dd("SYSIN").stream()
                        .allMatch(dd -> dd.dataSet().isEmpty() || !cards(dd).isEmpty())
                && !RESHAPES.matcher(text(cards) + text(cards(step, "DFSPARM")) + text(cards(step, "SORTCNTL")))
                        .find();
        if (step.program().equals("IDCAMS")) {
            Idcams.read(job, cards, dds, known);
        } else if (step.program().matches("IEBGENER|ICEGENER") && copies) {
            copy(job, step.program(), dds.apply("SYSUT1"), dds.apply("SYSUT2"));
        } else if (SORTS.contains(step.program()) && copies) {
            dataSets.keySet().stream()
                    .filter(dd -> dd.matches("SORTIN\\d*"))
                    .forEach(dd -> copy(job, "SORT", dds.apply(dd), dds.apply("SORTOUT")));
        } else if (SORTS.contains(step.program()) || step.program().matches("IEBGENER|ICEGENER")) {
            Stream.of("SORTOUT", "SYSUT2")
                    .flatMap(dd -> dds.apply(dd).stream())
                    .forEach(name ->
                            known.add(name, new Fact.Reshaped(job, step.program() + ", which may move fields")));
        } else if (step.program().equals("DFHCSDUP")) {
            defineCicsFiles(text(cards));
        } else if (step.program().startsWith("DFHSIP")) {
            dataSets.forEach((file, names) -> dataSetsOfCicsFile
                    .computeIfAbsent(file, key -> new TreeSet<>())
                    .addAll(names));
        } else {
            unload(job, text(cards), dataSets);
        }
        for (String name : programsOf(step)) {
            for (Programs.Program program : programs.runBy(name)) {
                program.outline().files().stream()
                        .filter(file -> !file.isCics())
                        .forEach(file -> dds.apply(file.name().toUpperCase(Locale.ROOT))
                                .forEach(dataSet -> known.add(
                                        dataSet, new Fact.Use(job, program.member(), program.outline(), file))));
            }
        }
    }

    private static Fact.Length length(String job, Dd dd) {
        boolean variable = dd.recfm().startsWith("V");
        return new Fact.Length(
                job,
                Fact.Authority.JOB,
                dd.lrecl() - (variable ? DESCRIPTOR_BYTES : 0),
                !dd.recfm().startsWith("F"));
    }

    private void copy(String job, String how, List<String> from, List<String> to) {
        from.forEach(input -> to.forEach(output -> known.copy(job, how, input, output)));
    }

    /** Under TSO and IMS, the step's own program only starts the real one. */
    private List<String> programsOf(JobStep step) {
        if (step.program().startsWith("IKJEFT")) {
            return RUN.matcher(text(cards(step, "SYSTSIN")))
                    .results()
                    .map(run -> run.group(run.group(1) == null ? 2 : 1))
                    .toList();
        }
        String[] parts = step.parm().split(",", -1);
        return List.of(
                step.program().equals("DFSRRC00") && parts.length > 1 ? parts[1].replace("'", "") : step.program());
    }

    private List<String> cards(JobStep step, String dd) {
        return step.dd(dd).stream().flatMap(part -> cards(part).stream()).toList();
    }

    private List<String> cards(Dd dd) {
        List<Member> members =
                folder.named(dd.member(), Member.Kind.CONTROL, Member.Kind.SQL, Member.Kind.CSD, Member.Kind.TEXT);
        return members.isEmpty()
                ? dd.data()
                : members.stream()
                        .flatMap(member -> folder.read(member, member::lines))
                        .flatMap(List::stream)
                        .toList();
    }

    private void unload(String source, String text, Map<String, List<String>> dds) {
        String statements = Db2Tables.withoutComments(text);
        List<String> tables = Db2Tables.movedBy(statements);
        if (tables.isEmpty()) {
            return;
        }
        // A query of some columns, or of computed ones, does not write the rows that the DDL describes.
        boolean isQuery = RESHAPING_QUERY.matcher(statements).find();
        Map<String, List<String>> places = new HashMap<>(dds);
        TEMPLATE.matcher(statements)
                .results()
                .forEach(template -> places.put(template.group(1), List.of(template.group(2))));
        Set<String> named =
                DATA_DD.matcher(statements).results().map(dd -> dd.group(1)).collect(Collectors.toSet());
        places.forEach((dd, names) -> {
            // DSNTIAUL writes each statement's rows to the next number.
            int number = dd.matches("SYSREC\\d\\d") && named.isEmpty()
                    ? Integer.parseInt(dd.substring("SYSREC".length()))
                    : -1;
            List<String> own = number >= 0 && number < tables.size() ? List.of(tables.get(number)) : tables;
            if (dd.startsWith("SYSREC") || named.contains(dd)) {
                names.forEach(name -> known.add(
                        name,
                        isQuery ? new Fact.Reshaped(source, "a query of its own") : new Fact.Unload(source, own)));
            }
        });
    }
}
