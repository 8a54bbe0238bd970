package dev.cobtab.handover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.copybook.LayoutText;
import dev.cobtab.copybook.ims.Dbds;
import dev.cobtab.diagnostic.Limit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells from its first bytes what a file is. Whatever is not text, and no picture or document, is taken for data. */
final class MemberKinds {
    /** A whole number of cards. */
    private static final int HEAD_BYTES = 64_000;

    private static final Charset EBCDIC = Charset.forName("IBM037");
    private static final int CARD = 80;
    private static final int LEAST_DIGIT_COLUMNS = 4;
    private static final int SHORTEST_RECORD = 6;

    private static final Pattern NOT_DATA = Pattern.compile(
            "(?s)(\u0089PNG|\u00FF\u00D8\u00FF|GIF8[79]a|%PDF-|\u007FELF|\u00CA\u00FE\u00BA\u00BE|\u00D0\u00CF\u0011\u00E0|SQLite format|PAR1"
                    + "|PK\u0003\u0004.{26}(\\[Content_Types|META-INF|mimetype|_rels/|docProps|xl/|word/)).*");

    private static final Pattern JCL = Pattern.compile("//[^ *]* +(JOB|EXEC|PROC|DD|SET|INCLUDE)( .*)?");
    private static final Pattern ENTRY =
            Pattern.compile("(?:^|\\s)\\d\\d?\\s[^.]{0,200}?\\b(PIC|PICTURE)\\s+(IS\\s+)?[-+$*SXA9NGZVP]");
    private static final Pattern PROGRAM = Pattern.compile("(?m)^(.{6} )?\\s*PROGRAM-ID\\b");
    private static final Pattern LISTCAT = Pattern.compile("(?m)^.? *(CLUSTER|NONVSAM|AIX|PATH|GDG BASE) -{2,} ");
    private static final Pattern SQL = Pattern.compile("(?m)(^|;) *(CREATE\\s+TABLE\\s+\\S+\\s*(\\(|LIKE\\b)|LOAD\\b)");
    private static final Pattern CSD = Pattern.compile("(?m)^\\s*DEF(INE)?\\s+FILE\\s*\\(");
    private static final Pattern CONTROL = Pattern.compile(
            "(?m)^\\s*(DEF(INE)?\\s+(-\\s+)?(CL|CLUSTER|AIX|ALTERNATEINDEX|PATH)\\b|REPRO\\s|(SORT|MERGE)\\s+FIELDS\\s*=|OPTION\\s+COPY)");

    private MemberKinds() {}

    static Member of(Path path, String shown, long size) throws IOException {
        byte[] head;
        try (InputStream in = Files.newInputStream(path)) {
            head = in.readNBytes(HEAD_BYTES);
        }
        String latin = new String(head, ISO_8859_1);
        if (NOT_DATA.matcher(latin.substring(0, Math.min(64, latin.length()))).matches()) {
            return new Member(path, shown, Member.Kind.OTHER, UTF_8, size);
        }
        Charset charset = charsetOf(head, latin);
        Member.Kind kind = Member.Kind.DATA;
        if (charset != null) {
            LayoutText text = new LayoutText(shown, new String(head, charset));
            kind = kindOf(text, charset, size);
        }
        return new Member(path, shown, kind, charset == null ? UTF_8 : charset, size);
    }

    private static Member.Kind kindOf(LayoutText head, Charset charset, long size) {
        boolean hasLines = head.text().strip().chars().anyMatch(c -> c == '\n' || c == '\r' || c == '\u0085');
        if (size > Limit.COPYBOOK_BYTES.most()) {
            return hasLines && LISTCAT.matcher(head.text()).find() ? Member.Kind.LISTCAT : Member.Kind.DATA;
        }
        boolean isOneRun = !hasLines && size > CARD && !head.text().endsWith("\n");
        Member.Kind kind = isOneRun && size % CARD != 0 && charset.equals(EBCDIC) ? Member.Kind.TEXT : languageOf(head);
        boolean isMarkup = head.text().stripLeading().matches("(?s)(<[?!A-Za-z]|[{\\[]\\s*[\"{]|#!).*");
        if (kind != Member.Kind.TEXT || isMarkup) {
            return kind;
        }
        return charset.equals(EBCDIC) || isOneRun || hasRecords(head.text()) ? Member.Kind.DATA : kind;
    }

    /** Null unless it could be a source member. */
    private static @Nullable Charset charsetOf(byte[] head, String latin) {
        if (latin.startsWith("\u00FF\u00FE") || latin.startsWith("\u00FE\u00FF")) {
            return UTF_16;
        }
        int end = head.length;
        while (end > 0 && head[end - 1] == 0) {
            end--;
        }
        int controls = 0;
        int foreign = 0;
        int ebcdicControls = 0;
        for (int i = 0; i < end; i++) {
            int b = head[i] & 0xFF;
            controls += b < ' ' && "\t\n\r\f\u001A".indexOf(b) < 0 ? 1 : 0;
            foreign += b > 0x7F || b == '@' ? 1 : 0;
            ebcdicControls += b < 0x40 && "\u0005\r\u0015%".indexOf(b) < 0 ? 1 : 0;
        }
        if (end > 0 && 1000L * controls <= end && 4L * foreign < end) {
            return UTF_8;
        }
        return end > 0 && ebcdicControls == 0 ? EBCDIC : null;
    }

    private static Member.Kind languageOf(LayoutText text) {
        List<String> lines = text.lines();
        String upper = String.join("\n", lines).toUpperCase(Locale.ROOT);
        String first = upper.stripLeading();
        if ((first.startsWith("//") || first.startsWith("/*"))
                && upper.lines().anyMatch(line -> JCL.matcher(line).matches())) {
            return Member.Kind.JCL;
        }
        if (has(upper, "PROGRAM-ID", PROGRAM)) {
            return Member.Kind.PROGRAM;
        }
        if (has(upper, " --", LISTCAT)) {
            return Member.Kind.LISTCAT;
        }
        if (has(upper, "PIC", ENTRY)) {
            return Member.Kind.COPYBOOK;
        }
        if (Dbds.isDbd(text)) {
            return Member.Kind.DBD;
        }
        if (has(upper, "FILE", CSD)) {
            return Member.Kind.CSD;
        }
        if (has(upper, "TABLE", SQL)
                && (!Db2Tables.loadedBy(upper).isEmpty()
                        || !Db2Tables.createdBy(upper).isEmpty())) {
            return Member.Kind.SQL;
        }
        return CONTROL.matcher(upper).find() ? Member.Kind.CONTROL : Member.Kind.TEXT;
    }

    private static boolean has(String text, String word, Pattern pattern) {
        return text.contains(word) && pattern.matcher(text).find();
    }

    /** Whether some text has lines of one length, or digits in the same columns of each, or no lines at all. */
    private static boolean hasRecords(String text) {
        List<String> lines =
                text.lines().filter(line -> line.length() >= SHORTEST_RECORD).toList();
        if (lines.size() < 2) {
            return lines.size() == 1
                    && 10 * text.chars().filter(Character::isDigit).count() >= text.length();
        }
        // A header, a trailer and the line that the sample cut off may all differ.
        List<String> body = lines.size() < 5 ? lines : lines.subList(1, Math.min(lines.size() - 1, 200));
        int shortest = body.stream().mapToInt(String::length).min().orElse(0);
        boolean cards = body.stream().allMatch(line -> line.length() <= CARD)
                && body.stream()
                        .anyMatch(line -> line.matches("(\\d{6})?(\\s{7,}\\S.*|\\s*\\*.*|\\s+[A-Z-]+\\s.*\\d{8})"));
        long digitColumns = IntStream.range(0, shortest)
                .filter(column -> body.stream().allMatch(line -> Character.isDigit(line.charAt(column))))
                .count();
        return !cards
                && (digitColumns >= LEAST_DIGIT_COLUMNS || body.stream().allMatch(line -> line.length() == shortest));
    }
}
