package dev.cobtab.handover.jcl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns jobs into their steps. */
public final class Jobs {
    /** JCL's own limit, which also ends a procedure that calls itself. */
    private static final int MOST_DEPTH = 15;

    private static final int MOST_STATEMENTS = 100_000;
    private static final Pattern SYMBOL = Pattern.compile("(?<!&)&([A-Z@#$][A-Z0-9@#$]{0,7})\\.?");

    /** A step that overrides may yet change. */
    private record Draft(String name, Map<String, String> exec, Map<String, List<DdDraft>> dds) {}

    private record DdDraft(Map<String, String> operands, List<String> data) {}

    private final Map<String, JclMember> library;
    private final Set<String> called;
    private final Map<String, JclMember> inStream = new HashMap<>();
    private final Set<String> missing = new TreeSet<>();
    private int statements;

    private Jobs(Map<String, JclMember> library, Set<String> called) {
        this.library = library;
        this.called = called;
    }

    /**
     * A procedure that no job calls runs with its defaults.
     *
     * @param lacks hears of each member, and a procedure of its that is not there
     */
    public static List<JobStep> stepsOf(List<JclMember> members, BiConsumer<String, String> lacks) {
        Map<String, JclMember> library = new HashMap<>();
        members.stream().filter(JclMember::isProcedure).forEach(member -> library.putIfAbsent(member.name, member));
        members.stream()
                .filter(JclMember::isProcedure)
                .forEach(member -> library.putIfAbsent(member.statements.get(0).name(), member));
        members.forEach(member -> library.putIfAbsent(member.name, member));
        Set<String> called = new HashSet<>();
        List<JobStep> steps = new ArrayList<>();
        for (JclMember member : members.stream()
                .sorted(Comparator.comparing(JclMember::isProcedure))
                .toList()) {
            if (!member.isProcedure() || !called.contains(member.name)) {
                Jobs job = new Jobs(library, called);
                steps.addAll(finish(member.name, job.expand(member, Map.of(), Map.of(), 0)));
                job.missing.forEach(procedure -> lacks.accept(member.name, procedure));
            }
        }
        return steps;
    }

    private List<Draft> expand(JclMember member, Map<String, String> outer, Map<String, String> passed, int depth) {
        Map<String, String> symbols = new HashMap<>(outer);
        symbols.putAll(passed);
        List<Draft> all = new ArrayList<>();
        Definitions definitions = new Definitions(List.of());
        Deque<JclStatement> rest = new ArrayDeque<>(member.statements);
        if (member.isProcedure()) {
            JclStatement.keywords(filled(rest.remove().operands(), symbols)).forEach((name, value) -> {
                if (!passed.containsKey(name) && !(value.isEmpty() && outer.containsKey(name))) {
                    symbols.put(name, value);
                }
            });
        }
        while (!rest.isEmpty() && statements++ < MOST_STATEMENTS) {
            JclStatement statement = rest.remove();
            Map<String, String> operands = JclStatement.keywords(filled(statement.operands(), symbols));
            switch (statement.operation()) {
                case "SET" -> symbols.putAll(operands);
                case "PROC" -> inStream.put(statement.name(), procedure(statement, rest));
                case "INCLUDE" -> include(operands.getOrDefault("MEMBER", ""), rest);
                case "EXEC" -> {
                    definitions = new Definitions(exec(statement.name(), operands, symbols, depth));
                    all.addAll(definitions.steps);
                }
                case "DD" ->
                    definitions.add(
                            statement.name(),
                            new DdDraft(
                                    operands,
                                    statement.data().stream()
                                            .map(line -> filled(line, symbols))
                                            .toList()));
                default -> {}
            }
        }
        return all;
    }

    private static JclMember procedure(JclStatement first, Deque<JclStatement> rest) {
        List<JclStatement> body = new ArrayList<>(List.of(first));
        while (!rest.isEmpty() && !rest.element().operation().equals("PEND")) {
            body.add(rest.remove());
        }
        return new JclMember(body, first.name());
    }

    private void include(String name, Deque<JclStatement> rest) {
        JclMember member = library.get(name);
        if (member == null || rest.size() > MOST_STATEMENTS) {
            missing.add(name);
            return;
        }
        for (int i = member.statements.size() - 1; i >= 0; i--) {
            rest.addFirst(member.statements.get(i));
        }
    }

    private List<Draft> exec(String name, Map<String, String> operands, Map<String, String> symbols, int depth) {
        if (operands.containsKey("PGM")) {
            return List.of(new Draft(name, operands, new LinkedHashMap<>()));
        }
        String wanted = operands.getOrDefault("PROC", operands.getOrDefault("", ""));
        JclMember procedure = inStream.getOrDefault(wanted, library.get(wanted));
        if (procedure == null || depth == MOST_DEPTH) {
            missing.add(wanted);
            // Procedures such as DLIBATCH take the program as MBR, and DSNUPROC's statements come with the job.
            return List.of(new Draft(
                    "", new HashMap<>(Map.of("PGM", operands.getOrDefault("MBR", ""))), new LinkedHashMap<>()));
        }
        called.add(procedure.name);
        List<Draft> steps = expand(procedure, symbols, operands, depth + 1);
        for (Draft step : steps) {
            String parm =
                    operands.getOrDefault("PARM." + step.name, steps.indexOf(step) == 0 ? operands.get("PARM") : null);
            if (parm != null) {
                step.exec.put("PARM", parm);
            }
        }
        return steps;
    }

    /** The DD statements after an EXEC, which add to its step or override those of its procedure. */
    private static final class Definitions {
        final List<Draft> steps;
        private @Nullable Draft step;
        private List<DdDraft> concatenation = new ArrayList<>();
        private int position;

        Definitions(List<Draft> steps) {
            this.steps = steps;
            step = steps.isEmpty() ? null : steps.get(0);
        }

        void add(String name, DdDraft dd) {
            int dot = name.indexOf('.');
            if (dot >= 0) {
                step = steps.stream()
                        .filter(each -> each.name.isEmpty() || each.name.equals(name.substring(0, dot)))
                        .findFirst()
                        .orElse(null);
            }
            if (step == null) {
                return;
            }
            if (!name.isEmpty()) {
                concatenation = step.dds.computeIfAbsent(name.substring(dot + 1), key -> new ArrayList<>());
                position = 0;
            }
            if (position == concatenation.size()) {
                concatenation.add(dd);
            } else {
                concatenation.set(position, overridden(concatenation.get(position), dd));
            }
            position++;
        }

        private static DdDraft overridden(DdDraft own, DdDraft override) {
            Map<String, String> operands = new HashMap<>(own.operands);
            boolean replaces = !override.operands.getOrDefault("", "").isEmpty()
                    || Stream.of("DSN", "DSNAME", "SYSOUT").anyMatch(override.operands::containsKey);
            if (replaces) {
                operands.keySet().removeAll(Set.of("", "DSN", "DSNAME"));
            }
            operands.putAll(override.operands);
            return new DdDraft(operands, replaces ? override.data : own.data);
        }
    }

    private static String filled(String text, Map<String, String> symbols) {
        String result = text;
        // A value may hold another symbol.
        for (int round = 0; round < 3 && result.indexOf('&') >= 0 && result.length() < MOST_STATEMENTS; round++) {
            result = SYMBOL.matcher(result)
                    .replaceAll(
                            symbol -> Matcher.quoteReplacement(symbols.getOrDefault(symbol.group(1), symbol.group())));
        }
        return result;
    }

    private static List<JobStep> finish(String job, List<Draft> drafts) {
        List<JobStep> steps = new ArrayList<>();
        Map<String, Dd> earlier = new HashMap<>();
        // A temporary name stands for another data set each time that it is made anew.
        Map<String, Integer> lives = new HashMap<>();
        for (Draft draft : drafts) {
            Map<String, List<Dd>> dds = new LinkedHashMap<>();
            draft.dds.forEach((name, parts) -> {
                List<Dd> made = parts.stream()
                        .map(dd -> Dd.of(
                                dd.operands,
                                dd.data,
                                temporary -> temporary + " "
                                        + lives.merge(temporary, isNew(name, dd) ? 1 : 0, Integer::sum) + " of " + job,
                                reference -> earlier.get(withoutCaller(reference))))
                        .toList();
                dds.put(name, made);
                earlier.put("*." + name, made.get(0));
                earlier.put("*." + draft.name + "." + name, made.get(0));
            });
            steps.add(new JobStep(job, draft.exec.getOrDefault("PGM", ""), draft.exec.getOrDefault("PARM", ""), dds));
        }
        return steps;
    }

    /** NEW is the default, but jobs that are not meant to be run as they are often lack DISP throughout. */
    private static boolean isNew(String name, DdDraft dd) {
        String disposition = dd.operands.get("DISP");
        return disposition == null ? name.matches("SORTOUT|SYSUT2") : disposition.matches("NEW.*|,.*");
    }

    /** *.STEP.PROCSTEP.DD is taken for the latest step of that name. */
    private static String withoutCaller(String reference) {
        return reference.startsWith("*.") ? reference.replaceFirst("^\\*\\.[^.]+(?=\\.[^.]+\\.)", "*") : "";
    }
}
