package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.table.Bytes;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds text that is in another EBCDIC page than the Latin one that reads it, as cp037 makes M}ller of cp273's Müller. */
public final class NationalLetters {
    private static final int FEWEST_WORDS = 5;
    private static final int SHORTEST_TEXT = 4;
    private static final long SHIFT_OUT = 0x0E;
    private static final String SYMBOLS = "{}|\\[]~¦`^¢¬¤";

    /** @param page one under which the text would be letters */
    public record Misread(String page, String evidence) {}

    private final CodePage own;
    private final ByteKinds kinds;
    private final Set<String> words = new HashSet<>();
    private final Set<Byte> symbols = new HashSet<>();
    private int letters;
    private int texts;
    private int shifted;
    private int garbled;

    public NationalLetters(Fit fit) {
        own = fit.model.rules().page();
        kinds = fit.kinds;
        for (Item item : fit.tallies.keySet()) {
            DecodedField field = requireNonNull(fit.fields.get(item)).get(0);
            if (item.storage() instanceof Storage.Text && !field.isRetyped()) {
                for (int row = 0; row < field.rows(); row++) {
                    if (field.isPresent(row)) {
                        add(field.data(), field.start(row), field.start(row) + item.size());
                    }
                }
            }
        }
    }

    private void add(byte[] data, int start, int end) {
        int last = kinds.trimmedEnd(data, start, end);
        if (last - start >= SHORTEST_TEXT) {
            addScript(data, start, last);
        }
        addWords(data, start, end);
    }

    private void addScript(byte[] data, int start, int end) {
        int foreign = 0;
        int controls = 0;
        for (int at = start; at < end; at++) {
            byte kind = kinds.at(data, at);
            foreign += kind == ByteKinds.FOREIGN ? 1 : 0;
            controls += kind == ByteKinds.NUL || kind >= ByteKinds.CONTROL ? 1 : 0;
        }
        texts++;
        garbled += controls == 0 && 2 * foreign > end - start ? 1 : 0;
        int shiftOut = Bytes.indexOf(data, start, end, SHIFT_OUT * Bytes.EACH, SHIFT_OUT * Bytes.EACH);
        shifted +=
                controls % 2 == 0 && shiftOut + 5 < end && CodePages.closesAfterPairs(data, shiftOut + 1, end) ? 1 : 0;
    }

    private void addWords(byte[] data, int start, int end) {
        for (int at = start + 1; at < end - 1; at++) {
            if (kinds.at(data, at + 1) == ByteKinds.LOWER && ByteKinds.isLetter(kinds.at(data, at - 1))) {
                char c = own.charOf(data[at]);
                if (SYMBOLS.indexOf(c) >= 0) {
                    symbols.add(data[at]);
                    words.add(FieldEvidence.characters(data, at - 1, at + 2, own));
                } else if (c > 0x7F) {
                    letters++;
                }
            }
        }
    }

    /** Whether there is any such word, so that more records are worth a look. */
    public boolean areSeen() {
        return !words.isEmpty() || shifted + garbled > 0;
    }

    public @Nullable Misread misread() {
        if (shifted >= FEWEST_WORDS && 50 * shifted >= texts) {
            return new Misread("cp939", Words.count(shifted, "value") + " have the shift codes of double-byte text");
        }
        if (garbled >= FEWEST_WORDS && 10 * garbled >= texts) {
            return new Misread(
                    "cp875",
                    Words.count(garbled, "value")
                            + " are mostly accented letters, as Greek, Cyrillic, Hebrew or Arabic would be");
        }
        if (words.size() < FEWEST_WORDS || symbols.size() < 2 || letters > words.size()) {
            return null;
        }
        return CodePages.COMMON.stream()
                .filter(name -> symbols.stream()
                        .allMatch(
                                b -> Character.isLowerCase(CodePage.named(name).charOf(b))))
                .findFirst()
                .map(name -> new Misread(
                        name,
                        Words.count(words.size(), "word") + " have a symbol inside, where " + name + " has a letter"))
                .orElse(null);
    }
}
