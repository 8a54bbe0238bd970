package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.toSet;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the margins under which a source file parses and loses nothing. */
final class MarginSearch {
    private static final Pattern NUMBERED = Pattern.compile("\\d{6}.*");
    private static final Comparator<Place.Source> READING_ORDER =
            Comparator.comparingInt(Place.Source::line).thenComparingInt(Place.Source::column);

    /** What one choice of margins makes of the file. */
    private sealed interface Reading {}

    private record Parsed(List<String> lines, Margins margins, List<Token> tokens, List<Entry> entries)
            implements Reading {
        Stream<Margins.Line> code() {
            return margins.codeLines(lines).stream();
        }

        List<List<Object>> shapes() {
            return entries.stream().map(Entry::shape).toList();
        }
    }

    /** The tokens stop making sense at a place, which a later pass reports. */
    private record Failed(List<Token> tokens, Place.Source place) implements Reading {}

    /** The file parses only with margins that drop plain code from this line, or keep a plain tag. */
    private record Doubtful(int line) implements Reading {}

    private final String file;
    private final List<String> original;
    private final Function<List<Token>, List<Entry>> parser;

    /** @param parser gives the entries of this file alone, or throws the first fault in them */
    MarginSearch(String file, List<String> lines, Function<List<Token>, List<Entry>> parser) {
        this.file = file;
        this.original = lines;
        this.parser = parser;
    }

    /** @param declaredFixed whether a directive in the file says that it is in fixed format */
    List<Token> tokens(boolean declaredFixed) {
        Reading reading = choose(declaredFixed);
        if (reading instanceof Doubtful doubt) {
            throw Diagnostic.of("cannot tell which part of this line is code")
                    .at(startOf(doubt.line))
                    .help("pass --source-format fixed or --source-format free, or mend the line's margins")
                    .inputFault();
        }
        return reading instanceof Parsed parsed ? confirmFree(parsed) : ((Failed) reading).tokens;
    }

    /** Settles whether columns 73 to 80 hold code, by reading the file with and without them. */
    private Reading choose(boolean declaredFixed) {
        List<String> lines = IdentificationArea.clearedAfterSentences(original);
        boolean tagged = !lines.equals(original);
        Reading whole = best(lines, tagged);
        List<String> cards = lines.stream().map(IdentificationArea::cleared).toList();
        if (cards.equals(lines) || !(best(cards, false) instanceof Parsed cut) || !keepsToCards(cut)) {
            return whole;
        }
        if (!(whole instanceof Parsed wide)) {
            return losesLastPeriod(cut, lines) ? whole : cut;
        }
        List<Margins.Line> overruns = wide.code().filter(MarginSearch::overruns).toList();
        if (overruns.isEmpty() || overruns.stream().anyMatch(MarginSearch::isLong) || needsPeriodFrom(overruns, cut)) {
            return wide;
        }
        // A word that runs across the margin is likelier to be code than to end in a tag.
        boolean cutsWord = overruns.stream().anyMatch(line -> IdentificationArea.isTouched(line.text()));
        boolean looksFixed = looksFixed(cut);
        if (declaredFixed || tagged || (looksFixed && !cutsWord)) {
            return cut;
        }
        if ((cutsWord && !looksFixed) || cut.shapes().equals(wide.shapes())) {
            return wide;
        }
        Margins.Line first = overruns.get(0);
        String area = first.text()
                .substring(IdentificationArea.START, first.codeEnd())
                .strip();
        int column = first.text().indexOf(area, IdentificationArea.START) + 1;
        throw Diagnostic.of(
                        "cannot tell whether " + area + " in columns 73 to 80 is code, and the layout depends on it")
                .at(new Place.Source(file, first.number(), column, area.length(), first.text()))
                .help("if the compiler ignores those columns, pass --source-format fixed")
                .help("if it reads them, pass --source-format free, or move the text to the next line")
                .inputFault();
    }

    private static boolean overruns(Margins.Line line) {
        return line.codeEnd() > IdentificationArea.START;
    }

    private static boolean isLong(Margins.Line line) {
        return line.codeEnd() > IdentificationArea.END;
    }

    /** Whether all of the code lies between the margins of fixed format. */
    private static boolean keepsToCards(Parsed reading) {
        return reading.code().noneMatch(line -> overruns(line) || line.startsInSequenceArea());
    }

    private static boolean losesLastPeriod(Parsed cut, List<String> lines) {
        if (cut.tokens.isEmpty()) {
            return true;
        }
        Token last = cut.tokens.get(cut.tokens.size() - 1);
        return last.kind() != Token.Kind.PERIOD
                && lines.stream().skip(last.place().line() - 1).anyMatch(IdentificationArea::holdsThePeriod);
    }

    /** Whether a sentence would run into the next without a period that is past column 72. No compiler takes that. */
    private static boolean needsPeriodFrom(List<Margins.Line> overruns, Parsed cut) {
        NavigableMap<Integer, String> code = new TreeMap<>();
        cut.code().forEach(line -> code.put(line.number(), line.code().strip()));
        return overruns.stream()
                .filter(line -> IdentificationArea.holdsThePeriod(line.text()))
                .map(line -> code.higherEntry(line.number()))
                .anyMatch(next -> next == null || !next.getValue().startsWith("."));
    }

    private static boolean looksFixed(Parsed cut) {
        return cut.code()
                .anyMatch(line ->
                        line.continuation() || NUMBERED.matcher(line.text()).matches());
    }

    /** The first candidate that parses. If none does, the one that gets furthest is blamed. */
    private Reading best(List<String> lines, boolean tagged) {
        Parsed withoutEntries = null;
        Failed furthest = null;
        int doubtful = 0;
        for (Margins margins : candidates(lines, tagged)) {
            Reading reading = read(lines, margins);
            int misread = margins.firstMisread(lines);
            if (reading instanceof Failed failed) {
                furthest = further(furthest, failed, misread == 0);
            } else if (reading instanceof Parsed parsed && isEmptyProgram(parsed)) {
                // Most of a program is passed over, so wrong margins can hide its entries and still parse.
                withoutEntries = withoutEntries == null && misread == 0 ? parsed : withoutEntries;
            } else if (misread > 0) {
                doubtful = Math.max(doubtful, misread);
            } else {
                return reading;
            }
        }
        int failedLine = furthest == null ? 0 : furthest.place.line();
        if (withoutEntries != null && (furthest == null || !seesMore(furthest, withoutEntries))) {
            return withoutEntries;
        }
        return furthest == null || doubtful >= failedLine ? new Doubtful(Math.max(1, doubtful)) : furthest;
    }

    private static boolean isEmptyProgram(Parsed reading) {
        return reading.entries.isEmpty() && ProgramText.isProgram(reading.tokens);
    }

    /** Whether a reading that failed saw more of the program's sections than one that found no entries. */
    private static boolean seesMore(Failed failed, Parsed empty) {
        return ProgramText.headers(failed.tokens) > ProgramText.headers(empty.tokens);
    }

    private static Failed further(@Nullable Failed best, Failed next, boolean nextLosesNothing) {
        if (best == null || next.place.line() > best.place.line()) {
            return next;
        }
        return nextLosesNothing && READING_ORDER.compare(next.place, best.place) > 0 ? next : best;
    }

    private Reading read(List<String> lines, Margins margins) {
        List<Token> tokens = Lexer.tokens(file, margins.codeLines(lines));
        try {
            return tokens.isEmpty()
                    ? new Failed(tokens, startOf(1))
                    : new Parsed(lines, margins, tokens, parser.apply(tokens));
        } catch (CobtabException fault) {
            return new Failed(tokens, fault.diagnostic().place() instanceof Place.Source place ? place : startOf(1));
        }
    }

    private Place.Source startOf(int line) {
        return new Place.Source(file, line, 1, 1, original.isEmpty() ? "" : original.get(line - 1));
    }

    /** A * in the sequence area is a comment in free format, but only a change tag in fixed format. */
    private List<Token> confirmFree(Parsed free) {
        if (free.margins.indicator() >= 0
                || free.lines.stream().noneMatch(MarginSearch::hasMarkInSequenceArea)
                || !(read(free.lines, new Margins(6, IdentificationArea.START, true)) instanceof Parsed fixed)) {
            return free.tokens;
        }
        Set<Integer> freeLines =
                free.tokens.stream().map(token -> token.place().line()).collect(toSet());
        for (Token token : fixed.tokens) {
            if (!freeLines.contains(token.place().line())
                    && !token.place().text().strip().startsWith("*>")) {
                throw token.fault("this line is code in fixed format, but a comment in free format")
                        .help("pass --source-format fixed or --source-format free")
                        .inputFault();
            }
        }
        return free.tokens;
    }

    private static boolean hasMarkInSequenceArea(String line) {
        return line.length() > 7 && line.substring(0, 6).strip().matches("[*/].*") && line.charAt(6) == ' ';
    }

    /** Readings that keep more of each line come first, unless some lines are known to end in a tag. */
    private static List<Margins> candidates(List<String> lines, boolean tagged) {
        List<Margins> candidates = new ArrayList<>(List.of(
                new Margins(6, IdentificationArea.START, true), new Margins(-1, IdentificationArea.START, true)));
        candidates.addAll(tagged ? candidates.size() : 0, List.of(Margins.FREE, new Margins(6, Margins.NONE, true)));
        candidates.add(Margins.FIXED);
        Map<Integer, Integer> widths = new TreeMap<>();
        int numberEnd = 6;
        for (String line : lines) {
            Matcher number = Margins.SEQUENCE_NUMBER.matcher(line);
            numberEnd = numberEnd == 6 && number.lookingAt() && number.end() < 20 ? number.end() : numberEnd;
            widths.merge(line.stripTrailing().length(), 1, Integer::sum);
        }
        if (numberEnd != 6) {
            candidates.add(new Margins(numberEnd, Margins.NONE, true));
            candidates.add(new Margins(numberEnd, numberEnd + Margins.TEXT_WIDTH, true));
        }
        // With the margins moved, an identification area shows as lines that all end in the same column.
        widths.forEach((width, count) -> {
            if (width > Margins.TEXT_WIDTH && 2 * count > lines.size()) {
                candidates.add(new Margins(-1, width - 8, true));
            }
        });
        return candidates;
    }
}
