package dev.cobtab.probe;

import static java.util.stream.Collectors.joining;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Ranks the common EBCDIC code pages by how natural they make the few bytes on which they differ. */
public final class CodePages {
    static final List<String> COMMON = List.of(
            "cp037", "cp1047", "cp500", "cp1140", "cp273", "cp277", "cp278", "cp280", "cp284", "cp285", "cp297");
    private static final String COMMON_LETTERS = "äöüßéèàçñåæøùòìíóúáêâîôû";
    private static final int CONTEXT = 6;

    private final List<CodePage> pages = COMMON.stream().map(CodePage::named).toList();
    private final int[] scores = new int[pages.size()];
    private final List<byte[]> examples = new ArrayList<>();
    private final boolean[] differs = new boolean[256];
    private int telling;
    private int shifts;

    /** Judges the text fields if there is a fit, and otherwise whatever looks like words. */
    public CodePages(Sample sample, @Nullable Fit fit) {
        for (int b = 0; b < 256; b++) {
            byte value = (byte) b;
            differs[b] = b > 0x40
                    && pages.stream()
                            .anyMatch(page -> page.charOf(value) != pages.get(0).charOf(value));
        }
        if (fit == null) {
            weigh(sample.bytes(), 0, Math.min(sample.bytes().length, 1 << 18));
            return;
        }
        fit.fields.values().stream()
                .flatMap(List::stream)
                .filter(field -> field.item().storage() instanceof Storage.Text
                        && !field.isTentative()
                        && !fit.mostly(field.item(), FieldEvidence.ODD))
                .forEach(field -> IntStream.range(0, field.rows())
                        .filter(field::isPresent)
                        .forEach(row -> weigh(
                                field.data(),
                                field.start(row),
                                field.start(row) + field.item().size())));
    }

    private void weigh(byte[] data, int from, int to) {
        for (int at = from; at < to && telling < 2000; at++) {
            shifts += data[at] == 0x0E && closesAfterPairs(data, at + 1, to) ? 1 : 0;
            if (!differs[data[at] & 0xFF]) {
                continue;
            }
            int start = Math.max(from, at - CONTEXT);
            int end = Math.min(to, at + CONTEXT + 1);
            String near = FieldEvidence.characters(data, Math.max(from, at - 2), Math.min(to, at + 3), pages.get(0));
            // Packed and binary bytes lie among controls, and an overpunched sign follows digits.
            if (near.chars().anyMatch(c -> Character.isISOControl(c) || c == CodePage.NUL_PICTURE)
                    || near.chars()
                                    .filter(c -> c < 0x80 && Character.isLetter(c))
                                    .count()
                            < 2) {
                continue;
            }
            telling++;
            for (int page = 0; page < scores.length; page++) {
                scores[page] += naturalness(
                        FieldEvidence.characters(data, start, at, pages.get(page)),
                        pages.get(page).charOf(data[at]),
                        FieldEvidence.characters(data, at + 1, Math.min(to, at + 30), pages.get(page)));
            }
            if (examples.size() < 2) {
                examples.add(Arrays.copyOfRange(data, start, end));
            }
        }
    }

    static boolean closesAfterPairs(byte[] data, int from, int to) {
        int at = from;
        while (at + 2 < to && (data[at] & 0xFF) >= 0x40 && (data[at + 1] & 0xFF) >= 0x40) {
            at += 2;
        }
        return at >= from + 4 && data[at] == 0x0F;
    }

    private static int naturalness(String before, char c, String after) {
        char left = before.isEmpty() ? ' ' : before.charAt(before.length() - 1);
        char right = after.isEmpty() ? ' ' : after.charAt(0);
        if (Character.isLetter(c)) {
            boolean wrongCase =
                    Character.isUpperCase(c) ? Character.isLowerCase(left) : c != 'ß' && Character.isUpperCase(right);
            return !wrongCase
                            && COMMON_LETTERS.indexOf(Character.toLowerCase(c)) >= 0
                            && (Character.isLetter(left) || Character.isLetter(right))
                    ? 1
                    : 0;
        }
        boolean natural =
                switch (c) {
                    case '@' -> after.matches("(?s)[\\w-]+\\.\\w.*");
                    case '[' -> after.indexOf(']') > 0;
                    case '{' -> after.indexOf('}') > 0;
                    case '!' -> Character.isLetter(left) && right == ' ';
                    case '$', '£', '€', '#' -> Character.isDigit(right) || (c == '€' && right == ' ');
                    default -> false;
                };
        return natural ? 3 : 0;
    }

    private int best() {
        return IntStream.range(0, scores.length).reduce(0, (best, page) -> scores[page] > scores[best] ? page : best);
    }

    /** A page that reads the sample clearly better than the default does. */
    public Optional<String> better() {
        return scores[best()] >= 3 && scores[best()] > 2 * scores[0]
                ? Optional.of(COMMON.get(best()))
                : Optional.empty();
    }

    public Finding finding() {
        if (shifts > 2 && shifts > telling / 20) {
            return Finding.guess(
                    Finding.Topic.CHARSET,
                    "shift codes point to a double-byte page, such as cp930, cp939, cp933, cp935 or cp937; ask for the CCSID");
        }
        if (telling == 0) {
            return Finding.seen(
                    Finding.Topic.CHARSET,
                    "cannot tell the code page: the sample's words have no character on which the common ones differ");
        }
        List<String> leaders = IntStream.range(0, scores.length)
                .filter(page -> scores[page] == scores[best()])
                .mapToObj(COMMON::get)
                .toList();
        String evidence = Words.count(telling, "character") + " in the sample " + (telling == 1 ? "differs" : "differ")
                + " between the common code pages";
        String shown = IntStream.of(best(), best() == 0 ? COMMON.indexOf("cp273") : 0)
                .mapToObj(page -> COMMON.get(page) + " reads "
                        + examples.stream()
                                .map(bytes ->
                                        Words.quote(FieldEvidence.characters(bytes, 0, bytes.length, pages.get(page))
                                                .strip()))
                                .collect(joining(" and ")))
                .collect(joining("; "));
        return (scores[best()] == 0
                        ? Finding.seen(
                                Finding.Topic.CHARSET, "cannot tell the code page, so ask for the CCSID. " + evidence)
                        : Finding.guess(
                                Finding.Topic.CHARSET,
                                "the code page is " + String.join(" or ", leaders) + "; ask for the CCSID. "
                                        + evidence))
                .with(shown);
    }
}
